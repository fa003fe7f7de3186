// How papers and keys look. What they say comes from quizgen.export.paper.

#let faint = luma(70)
#let note(body) = text(size: 0.86em, fill: faint, body)
#let pen = 0.6pt
#let indent = 12mm
#let gutter = 19mm

#let document-style(title, size, body) = {
  set document(title: title, date: none)
  set page(paper: size, margin: (x: 20mm, top: 18mm, bottom: 22mm))
  set text(font: ("New Computer Modern", "New Computer Modern Math"), size: 10.5pt)
  show math.equation: set text(weight: 400)
  set par(spacing: 0.95em, leading: 0.6em, linebreaks: "simple")
  set list(indent: 0.6em)
  set enum(indent: 0.6em)
  body
}

// One paper or key. It ends on an even page, so that the next starts a new sheet.
#let booklet(name, body) = {
  let end = label(name)
  set page(footer: context {
    let (this, last) = (counter(page).get().first(), counter(page).at(end).first())
    note(name + h(1fr) + if this > last { "Blank page" } else { "Page " + str(this) + " of " + str(last) })
  })
  counter(page).update(1)
  body
  [#metadata(none)#end]
  pagebreak(weak: true, to: "odd")
}

#let masthead(title, name, summary) = {
  align(center, {
    block(below: 0.9em, text(size: 17pt, weight: "bold", title))
    [#name #h(1.5em) #summary]
  })
}

#let front(fields, instructions) = {
  v(8mm)
  grid(
    columns: (auto, 3fr, auto, 2fr), column-gutter: 0.7em, align: bottom,
    ..fields.map(field => (field, line(length: 100%, stroke: pen))).flatten(),
  )
  v(2mm)
  instructions
}

#let question-head(title, code, points) = block(
  sticky: true, breakable: false, above: 1.8em, below: 0.9em, stroke: (top: pen), inset: (top: 0.8em),
  grid(
    columns: (1fr, auto, auto), column-gutter: 1em, align: bottom,
    text(size: 1.1em, weight: "bold", title), text(size: 7pt, fill: faint, code), strong(points),
  ),
)

#let picture(svg, width, height) = {
  let shrink = calc.min(0.65, 480 / width, calc.max(240 / height, 0.5), 600 / height)
  block(width: 100%, align(center, image(bytes(svg), width: width * shrink * 1pt)))
}

// Sticky blocks move to the next page together, unless they already start one.
#let stem(body) = block(sticky: true, width: 100%, body)

// A part, with its label and points in the margins. A grid would be laid out twice.
#let part(tall, label, points, sticky: false, body) = block(
  sticky: sticky, breakable: tall, above: 1.2em, width: 100%,
  inset: if label == [] { 0pt } else { (left: indent, right: gutter) },
  {
    if label != [] {
      place(dx: -indent, label)
      place(right, dx: gutter, note(points))
    }
    body
  },
)

#let task(tall, last, label, points, body, space) = part(tall, label, points, sticky: not last, {
  body
  parbreak()
  space
})

// What is left of each page is shared out as more room for working.
#let more-room = v(1fr) + v(1.3em)

#let legend(..entries) = block(entries.pos().join(linebreak()))

#let cells(count, ..labels) = align(right, grid(
  columns: (if count == 1 { 42mm } else { calc.min(26mm, 138mm / count) },) * count,
  rows: 10mm, stroke: pen, inset: 3pt, align: left + top,
  ..labels.pos().map(label => if label != [] { note(label) }),
))

#let answer-line = rect(width: 100%, height: 12mm, stroke: pen)

#let tick = box(width: 3.4mm, height: 3.4mm, stroke: pen, baseline: 0.5mm)
#let ticks-across(..options) = par(
  leading: 1em, options.pos().map(option => box[#tick#h(0.5em)#option]).join([#h(1.6em, weak: true)#sym.zws]),
)
#let ticks-down(..options) = for option in options.pos() {
  block(spacing: 0.75em, par(hanging-indent: 6mm, [#tick#h(2.6mm)#option]))
}

#let marked(tall, label, points, prompt, answer, rules, mistakes) = part(tall, label, points, {
  prompt
  block(spacing: 0.6em, width: 100%, fill: luma(238), inset: 0.5em, [#answer#h(1.5em)#note(rules)])
  set text(size: 0.86em)
  set par(spacing: 0.6em, hanging-indent: 1.5em)
  mistakes
})

#let solution(body) = {
  block(sticky: true, above: 1.2em, below: 0.7em, strong[Solution])
  body
}
