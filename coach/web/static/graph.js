// Lights the team's graph for a place in a turn. The app and a snapshot both use it.
function lightGraph({ active = "", edge = "", reason = "", visited = [] } = {}) {
  const graph = document.querySelector("#graph");
  for (const node of graph.querySelectorAll("[data-member]")) {
    node.classList.toggle("active", node.dataset.member === active);
    node.classList.toggle("visited", visited.includes(node.dataset.member));
  }
  graph.querySelectorAll("[data-edge]").forEach((path) => path.classList.toggle("lit", path.dataset.edge === edge));
  const caption = graph.querySelector(".reason");
  if (caption && caption.textContent !== reason) caption.textContent = reason;
}
