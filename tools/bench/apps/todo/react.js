import * as React from "react";
import { createRoot } from "react-dom/client";
import { makeApp } from "./hooks-app.jsx";

createRoot(document.querySelector(".todoapp")).render(makeApp(React));
