// After an exam: owns up to anything that was typed in this browser and never saved.

import { Answers, inWords } from "./answers.js";

const list = document.querySelector(".questions");
const paper = { ...list.dataset, secondsLeft: () => 0, changed() {} };

for (const [place, item] of [...list.children].entries()) {
  const answers = new Answers(paper, item.dataset.variant);
  // Its last save may have arrived, and only the reply been lost.
  await answers.save();
  if (answers.isSaved) continue;
  const typed = Object.values(answers.mine).map((entry) => `“${inWords(entry)}”`);
  const line = document.createElement("li");
  line.textContent = `Question ${place + 1}: ${typed.join(" and ")}`;
  document.querySelector("#lost ul").append(line);
  document.getElementById("lost").hidden = false;
}
