#!/usr/bin/env lua
os.exit(require("ssfx.cli").run(arg))
