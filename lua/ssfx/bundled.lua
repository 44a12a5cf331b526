-- The folder of the bundled pack, which is installed beside this file.
return require("ssfx.files").folder(debug.getinfo(1, "S").source:sub(2)) .. "data/vfx/atlas"
