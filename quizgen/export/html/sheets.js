// Browsers ignore `break-before: right`. So lay each paper out in columns a little shorter than a
// page, break its pages where those break, and add a blank page if their number is odd.
addEventListener("beforeprint", () => {
  document.querySelectorAll(".blank").forEach((blank) => blank.remove());
  document.querySelectorAll(".overleaf").forEach((block) => block.classList.remove("overleaf"));
  shrinkToFit([...document.querySelectorAll(".qg-scroll, .qg-term")]);
  const papers = [...document.querySelectorAll("article")];
  papers.forEach((paper) => paper.classList.add("measured"));
  const plans = papers.map(plan);
  for (const { paper, starts, pages } of plans) {
    paper.classList.remove("measured");
    starts.forEach((block) => block.classList.add("overleaf"));
    if (pages % 2) paper.insertAdjacentHTML("beforeend", '<div class="blank"></div>');
  }
});

// What runs off the page would be cut off. All are measured first, so that layout is done once.
function shrinkToFit(boxes) {
  const wide = boxes.filter((box) => box.scrollWidth > box.clientWidth + 1);
  const scales = wide.map((box) => (0.98 * box.clientWidth) / box.scrollWidth);
  wide.forEach((box, place) => {
    for (const child of box.children) child.style.zoom = scales[place] * (child.style.zoom || 1);
  });
}

function plan(paper) {
  const { left, width } = paper.getBoundingClientRect();
  const pageOf = (box) => Math.floor((box.left - left + 1) / width) + 1;
  const starts = [];
  let pages = 1;
  for (const block of paper.querySelectorAll("section > *")) {
    const boxes = [...block.getClientRects()];
    if (pageOf(boxes[0]) > pages) starts.push(block);
    pages = pageOf(boxes.at(-1));
  }
  return { paper, starts, pages };
}
