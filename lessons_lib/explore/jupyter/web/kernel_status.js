// Each gesture makes the kernel busy and then idle, and JupyterLab redraws its toolbar, status bar
// and tab icon both times, at a greater cost than our drawing. So during a move it is not told.

const HOLD = 300; // ms after the last gesture; then it hears the newest status
const holds = new WeakMap(); // for each kernel, a function that starts the wait again

export function holdKernelStatus(kernel) {
  if (typeof kernel?._updateStatus !== "function") return;
  if (!holds.has(kernel)) holds.set(kernel, startHolding(kernel));
  holds.get(kernel)();
}

function startHolding(kernel) {
  const update = kernel._updateStatus;
  let [newest, timer] = [];
  kernel._updateStatus = (status) => {
    newest = ["busy", "idle"].includes(status) ? status : null;
    if (!newest) update.call(kernel, status);
  };
  const release = () => {
    kernel._updateStatus = update;
    holds.delete(kernel);
    if (newest) kernel._updateStatus(newest);
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(release, HOLD);
  };
}
