// Blue at first. Once it is told to, it changes between red and lime at each frame, or counts a frame.
onmessage = ({ data: canvas }) => {
  const context = canvas.getContext("2d");
  const fill = (color) => Object.assign(context, { fillStyle: color }).fillRect(0, 0, 100, 100);
  const flash = () => {
    fill(context.fillStyle === "#ff0000" ? "lime" : "red");
    requestAnimationFrame(flash);
  };
  fill("blue");
  const count = () => {
    let frames = 0;
    requestAnimationFrame(() => frames++);
    setTimeout(() => postMessage(frames), 200);
  };
  onmessage = ({ data }) => (data === "count" ? count() : flash());
};
