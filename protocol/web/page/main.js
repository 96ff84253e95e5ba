// Starts the page: the library, then the model, the controller and the views.
import { html } from "../dom.js";
import { Controller } from "./controller/controller.js";
import { listenToWindow } from "./controller/window.js";
import { Library } from "./model/library.js";
import { Model } from "./model/model.js";
import { Thinker } from "./model/thinker.js";
import { t, useLanguage } from "./model/words.js";
import { PageView } from "./views/page_view.js";

/** @param {string} id */
function embedded(id) {
  return document.getElementById(id)?.textContent ?? "";
}

async function compileLibrary() {
  const text = atob(embedded("library"));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

async function startPage() {
  const module = await compileLibrary();
  const script = new Blob([`"use strict";`, embedded("worker")], { type: "text/javascript" });
  const address = URL.createObjectURL(script);
  const model = new Model(await Library.start(module));
  const thinkers = [new Thinker(address, module), new Thinker(address, module)];
  const controller = new Controller(model, thinkers[0], thinkers[1]);
  const view = new PageView(model, controller);
  controller.start(() => view.render());
  listenToWindow(controller);
}

useLanguage("auto");
startPage().catch((error) => {
  const apology = t("Sente cannot start. It needs a browser with WebAssembly SIMD.");
  document.body.append(html("p", { role: "alert" }, `${apology} (${error})`));
  throw error;
});
