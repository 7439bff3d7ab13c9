# A list means the same however it is written, and wherever it goes.
enums:
  Item: [herb, key]
variables:
  which: Loot
  herb: 3
  seen: {type: list of text, value: []}
  scores: {type: list of int, value: []}
events:
  Looted: {items: list of Item, pair: list of int, code: text}
  Moved: {pair: vec}
choosers:
  Prizes: [{value: ["${herb} herbs", a key]}]
trees:
  Loot:
    inputs: {items: list of Item, pair: list of int, code: text}
    do: {log: "${items} ${len(pair)} ${code}"}
  Move:
    inputs: {pair: vec}
    do: {log: "${pair.y}"}
  Listen:
    do:
      - wait_for: Looted
      - log: ${event.items} ${len(event.pair)} ${event.code}
      - wait_for: Moved
      - log: ${event.pair.y}
  Misfit:
    do: {launch: {script: "${which}", with: {pair: [1, 2, 3]}}}
scenarios:
  an item on a line of its own keeps its commas and brackets:
    - set:
        seen:
          - Hello, friend
          - 1) Buy (or not
          - ${herb} herbs
        scores:
          - min(herb, 2)
          - 7
    - expect: seen == ['Hello, friend', '1) Buy (or not', '3 herbs'] and scores == [2, 7]
    - set:
        scores: [max(herb, 2), 7]
    - expect: scores == [3, 7]
  quotes keep a number or a name a text:
    - each: {in: ["007", "1"]}
      as: code
      do: {log: "${code}"}
    - each: {in: "['herb', 'which']"}
      as: word
      do: {log: "${word}"}
    - expect_log: ["007", "1", herb, which]
  a computed script reads each value by the type of its input:
    - launch: {script: "${which}", with: {items: [herb, key], pair: [1, 2], code: 007}}
    - set: {which: Move}
    - launch: {script: "${which}", with: {pair: [1, 5]}}
    - expect_log: ["[herb, key] 2 007", "5"]
  a computed event reads each value by the type of its field:
    - launch: Listen
    - emit: {event: "${which}ed", data: {items: [herb, key], pair: [1, 2], code: herb}}
    - tick: 1
    - set: {which: Mov}
    - emit: {event: "${which}ed", data: {pair: [1, 5]}}
    - tick: 1
    - expect_log: ["[herb, key] 2 herb", "5"]
  a value that does not fit the script that is picked is an error:
    - set: {which: Move}
    - launch: Misfit
    - expect_diagnostic: type-mismatch
  an item in brackets keeps its apostrophes and its own brackets:
    - set:
        seen: [the 90's, the 80's, 5" nail, sad (very, happy)]
    - expect: len(seen) == 5 and seen[1] == "the 80's"
  the texts in a chooser's list are filled in:
    - expect: choose('Prizes') == ['3 herbs', 'a key']
