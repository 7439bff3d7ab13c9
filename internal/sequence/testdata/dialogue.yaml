variables: {gold: 5, ticks: 0}
events: {Go: {}}
trees:
  Shop:
    do:
      - say: {who: Smith, text: Welcome.}
      - ask:
          text: Well?
          options:
            - {text: A sword, when: gold >= 10, do: {log: sword}}
            - {text: A nail, when: gold >= 1, do: [{set: {gold: gold - 1}}, {wait: 1s}, {log: nail}]}
            - {text: Nothing}
      - log: bye
  Broke: {do: {selector: [{ask: {options: [{text: Pay, when: gold > 99}]}}, {log: no way}]}}
  Chat: {do: [{say: Hello.}, {log: chatted}]}
  Clock: {do: {while: true, do: [{wait: 0s}, {set: {ticks: ticks + 1}}]}}
  Hear: {do: [{wait_for: Go}, {log: heard}]}
sequences:
  Plain: {length: 1s}
  Trial:
    length: 2s
    tracks:
      - events:
          - {at: 0.5s, hold: true, do: [{say: Rise.}, {wait: 10s}, {log: risen}]}
          - {at: 1s, hold: true, do: {ask: {options: [{text: Guilty, do: {log: guilty}}, {text: Innocent, do: {log: innocent}}]}}}
          - {at: 1s, do: {log: noted}}
          - {at: 2s, do: {log: over}}
  Breath: {length: 2s, tracks: [{events: [{at: 1s, hold: true, do: {wait: 1s}}]}]}
  Endless: {length: 1s, tracks: [{events: [{at: 0s, hold: true, do: {while: gold > 0, do: {wait: 1s}}}]}]}
  Frozen:
    length: 1s
    freeze: true
    tracks: [{events: [{at: 0s, do: {emit: Go}}, {at: 0.5s, hold: true, do: [{say: Stop.}, {wait: 0.5s}, {log: said}]}]}]
scenarios:
  answers count the options on offer:
    - launch: Shop
    - expect: input_locked()
    - answer: 1
    - tick: 1
    - expect: input_locked()
    - answer: 1
    - tick: 1
    - expect: gold == 4 and not input_locked()
    - tick: 1s
    - expect_log: [nail, bye]
  an ask with nothing on offer fails:
    - launch: Broke
    - expect_log: [no way]
  control returns when both a line and a cutscene have ended:
    - launch: Chat
    - launch: Plain
    - tick: 2s
    - expect: input_locked()
    - launch: Plain
    - answer: 1
    - tick: 1s
    - expect: input_locked()
    - tick: 1
    - expect: not input_locked()
  lines come up in turn:
    - launch: Chat
    - launch: Shop
    - answer: 1
    - tick: 1
    - expect_log: [chatted]
    - stop: Shop
    - expect: not input_locked()
  a skip passes say and wait, and ends at ask:
    - launch: Trial
    - tick: 1
    - skip: true
    - tick: 5
    - expect_log: [risen]
    - answer: 2
    - tick: 1
    - expect_log: [innocent, noted]
    - tick: 58
    - expect_log: []
    - tick: 1
    - expect_log: [over]
  a skip can follow an answer at once:
    - launch: Trial
    - tick: 1
    - skip: true
    - tick: 1
    - answer: 1
    - skip: true
    - tick: 1
    - expect_log: [risen, guilty, noted, over]
  a hold of a second makes it a second longer:
    - launch: Breath
    - tick: 3s
    - expect: input_locked()
    - tick: 1
    - expect: not input_locked()
  a skip gives up on a hold that never ends:
    - launch: Endless
    - tick: 1
    - skip: true
    - tick: 1
    - expect: input_locked()
    - set: {gold: 0}
    - tick: 3s
    - expect: not input_locked()
  no time passes for others in a skip:
    - launch: Clock
    - launch: Breath
    - tick: 1
    - skip: true
    - tick: 1
    - expect: ticks == 2 and not input_locked()
  a freeze holds other scripts and their lines, and loses nothing:
    - launch: Clock
    - launch: Hear
    - launch: Chat
    - launch: Frozen
    - tick: 1s
    - answer: 1
    - tick: 40
    - expect: ticks == 1
    - expect_log: [said]
    - tick: 1s
    - expect_log: [heard]
    - expect: ticks > 1 and running('Chat')
