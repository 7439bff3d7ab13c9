variables: {gold: 3, n: 1, name: "[b]Wren[/b]", price: 1.1}
trees:
  Shop:
    do:
      ask:
        who: Odo
        text: Well?
        options:
          - {text: "A sword, ${gold * 10} coins", available: gold >= 10, do: {log: sword}}
          - {text: A secret, when: gold > 99}
          - {text: A sample, once: true, do: {log: sample}}
          - {text: "1", do: {log: one}}
  Hurry:
    do:
      ask:
        text: Quick!
        timeout: 1s
        default: duck
        options:
          - {text: Jump, do: [{wait: 2s}, {log: jumped}]}
          - {text: Duck, id: duck, available: gold > 0, do: {log: ducked}}
  Dither:
    do:
      selector:
        - run: Hurry
        - log: too slow
  Chat: {do: {say: Nice day.}}
  Mutter:
    do:
      - say: {text: Hm., for: 0.5s}
      - log: muttered
  Empty:
    do:
      - say: "${n == 2 ? 'I rattle my fingers.' : ''}"
      - say: {who: Odo, text: " "}
      - log: passed
  Marked:
    do:
      say: >-
        [i]${name}[/i], press [E] for ${price * 3} coins and [plural value=${gold} one="a pie" other="% pies"/].
scenarios:
  answers count only what can be picked, and once is once:
    - launch: Shop
    - expect_line: {who: Odo, options: [A sample, "1"], unavailable: ["A sword, 30 coins"]}
    - answer: 1
    - tick: 1
    - set: {gold: 10}
    - launch: Shop
    - expect_line: {options: ["A sword, 100 coins", "1"], unavailable: []}
    - answer: "1"
    - tick: 1
    - expect_log: [sample, one]
  the default is picked when the time is up:
    - launch: Hurry
    - tick: 59
    - expect_log: []
    - tick: 1
    - expect_log: [ducked]
    - expect: not input_locked()
  an answer stops the clock:
    - launch: Hurry
    - tick: 59
    - answer: Jump
    - tick: 3s
    - expect_log: [jumped]
  the step fails if the default cannot be picked:
    - set: {gold: 0}
    - launch: Dither
    - tick: 1s
    - expect_log: [too slow]
  the clock starts when the line comes up:
    - launch: Chat
    - launch: Hurry
    - tick: 5s
    - advance: true
    - tick: 59
    - expect_line: Quick!
    - tick: 1
    - expect_log: [ducked]
  a bark takes its time, and neither a lock nor a turn:
    - launch: Mutter
    - expect: not input_locked()
    - launch: Chat
    - expect_line: {who: "", text: Nice day., options: []}
    - tick: 29
    - expect_log: []
    - tick: 1
    - expect_log: [muttered]
  an empty line is passed over:
    - launch: Empty
    - expect_log: [passed]
    - expect: not input_locked()
  a value is never markup:
    - launch: Marked
    - expect_line: "[b]Wren[/b], press [E] for 3.3 coins and 3 pies."
