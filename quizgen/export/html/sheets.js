// Browsers ignore `break-before: right`. So lay each paper out in columns a little shorter than a
// page, break its pages where those break, and add a blank page if their number is odd.
addEventListener("beforeprint", () => {
  document.querySelectorAll(".blank").forEach((blank) => blank.remove());
  document.querySelectorAll(".overleaf").forEach((block) => block.classList.remove("overleaf"));
  const papers = [...document.querySelectorAll("article")];
  papers.forEach((paper) => paper.classList.add("measured"));
  const plans = papers.map(plan);
  for (const { paper, starts, pages } of plans) {
    paper.classList.remove("measured");
    starts.forEach((block) => block.classList.add("overleaf"));
    if (pages % 2) paper.insertAdjacentHTML("beforeend", '<div class="blank"></div>');
  }
});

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
