"""Playing in a browser. The built mod's own Lua runs here, on the simulated table; a page is sent
what its seat can see, and sends back clicks and drops."""
