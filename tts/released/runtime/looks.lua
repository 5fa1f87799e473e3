-- The earlier name of runtime.appearance, which designers' table scripts may require.
return require("runtime.appearance")
