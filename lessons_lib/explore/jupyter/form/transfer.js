// Files between the reader's computer and Python. They travel as widget messages, which works
// with a server and without one.

const PIECE = 1_000_000; // bytes; Jupyter's server drops the connection at a message of 10 MB
const PATIENCE = 3000; // ms without an answer before we say so
const SILENCE = " Python is still busy, or has stopped. If it was restarted, run this cell again.";

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  el.classList.add("lsl-transfer", "mathjax_ignore");
  const status = add(el, "span", { role: "status" });

  function ask(doing, request, buffers = []) {
    const id = Math.random(); // two tabs may show one widget
    status.textContent = doing;
    const alarm = setTimeout(() => (status.textContent = doing + SILENCE), PATIENCE);
    return new Promise((resolve, reject) => {
      const hear = (reply, [contents] = []) => {
        if (reply.id !== id) return;
        model.off("msg:custom", hear);
        clearTimeout(alarm);
        reply.error ? reject(new Error(reply.error)) : resolve(contents);
      };
      model.on("msg:custom", hear);
      model.send({ ...request, id }, undefined, buffers);
    });
  }

  function button(textContent, onclick) {
    const className = "jupyter-button";
    return el.insertBefore(add(el, "button", { textContent, className, onclick }), status);
  }

  async function report(control, work) {
    control.disabled = true;
    try {
      await work();
      status.textContent = "";
    } catch (error) {
      status.textContent = error.message;
    }
    control.disabled = false;
    if (document.activeElement === document.body) control.focus({ preventScroll: true });
  }

  async function upload(file) {
    const limit = model.get("limit");
    if (file.size > limit) {
      throw new Error(`${file.name} is larger than ${limit / 1e6} MB. Save just the part you need.`);
    }
    for (let start = 0, last = false; !last; start += PIECE) {
      last = start + PIECE >= file.size;
      const doing = last ? "Reading…" : `Sending, ${Math.round((100 * start) / file.size)}%…`;
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      await ask(doing, { name: file.name, start, last }, [piece]);
    }
  }

  async function download(name) {
    const href = URL.createObjectURL(new Blob([await ask("Preparing…", { name })]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  if (model.get("limit")) {
    const input = add(el, "input", { type: "file", hidden: true });
    const control = button("Upload your file", () => input.click());
    input.onchange = async () => {
      if (input.files.length) await report(control, () => upload(input.files[0]));
      input.value = ""; // so that the same file, once corrected, can be chosen again
    };
  }
  for (const [name, label] of model.get("files") ?? []) {
    const control = button(label, () => report(control, () => download(name)));
  }
}

export default { render };
