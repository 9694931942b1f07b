import "./ran.mjs?name=imported";
