const basket = document.getElementById("basket");

// Returns all that is in the basket.
window.buy = (product) => {
  basket.appendChild(document.createElement("li")).textContent = product;
  return Array.from(basket.children, (item) => item.textContent);
};

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => window.buy(button.id));
}
console.log('Try: eval TAB buy("rope"), kill this tab\'s PID, then reload TAB. Only the basket is lost.');
