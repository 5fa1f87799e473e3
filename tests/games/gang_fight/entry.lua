local data = require("data")
local rules = require("rules")(data)
PNP = { rules = rules, think = require("bot")(rules, data) }
