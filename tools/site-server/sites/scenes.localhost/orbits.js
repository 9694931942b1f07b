// Planets around a sun, on a <canvas> or an OffscreenCanvas.
/* exported animateOrbits */

const PLANETS = [
  { distance: 34, yearMs: 1500, color: "#e69f00" },
  { distance: 58, yearMs: 3300, color: "#56b4e9" },
  { distance: 84, yearMs: 5800, color: "#009e73" },
];

function animateOrbits(canvas) {
  const context = canvas.getContext("2d");
  let frames = 0;

  function circle(x, y, radius) {
    context.beginPath();
    context.arc(canvas.width / 2 + x, canvas.height / 2 + y, radius, 0, 2 * Math.PI);
  }

  function draw(time) {
    context.fillStyle = "#16324f";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = "#f0e442";
    circle(0, 0, 14);
    context.fill();
    context.strokeStyle = "#ffffff30";
    for (const { distance, yearMs, color } of PLANETS) {
      const angle = 2 * Math.PI * time / yearMs;
      circle(0, 0, distance);
      context.stroke();
      context.fillStyle = color;
      circle(distance * Math.cos(angle), distance * Math.sin(angle), 7);
      context.fill();
    }
    context.fillStyle = "white";
    context.font = "13px sans-serif";
    context.fillText(`frame ${++frames}`, 8, 18);
    requestAnimationFrame(draw);
  }
  requestAnimationFrame(draw);
}
