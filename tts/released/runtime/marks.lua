-- The earlier name of runtime.memos, which designers' table scripts may require.
return require("runtime.memos")
