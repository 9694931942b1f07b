import * as Preact from "preact/compat";
import { makeApp } from "./hooks-app.jsx";

Preact.render(makeApp(Preact), document.querySelector(".todoapp"));
