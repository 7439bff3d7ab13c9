# One conversation holds the floor until its script waits for something other than dialogue.
trees:
  Smith:
    do:
      - say: Smith one.
      - run: Wares
      - say: Smith three.
      - wait: 0.1s
      - say: Smith again.
  Wares:
    do:
      ask:
        text: Smith two?
        options:
          - {text: Buy, do: [{log: bought}, {say: Sold.}]}
          - Leave
  Guard:
    do: [{say: Guard one.}, {say: Guard two.}]
  Gossip:
    do: [{say: Psst.}, {launch: Guard}, {say: He is coming.}]
sequences:
  Alarm:
    length: 0.1s
    freeze: true
    tracks:
      - events: [{at: 0s, hold: true, do: [{say: Fire!}, {say: Run!}]}]
scenarios:
  a conversation is not cut into, until it waits:
    - launch: Smith
    - launch: Guard
    - expect_line: Smith one.
    - advance: true
    - expect_line: Smith two?
    - answer: Buy
    - tick: 1
    - expect_line: Sold.
    - answer: 1
    - tick: 1
    - expect_line: Smith three.
    - answer: 1
    - tick: 30
    - expect_line: Guard one.
    - answer: 1
    - tick: 1
    - expect_line: Guard two.
    - answer: 1
    - tick: 1
    - expect_line: Smith again.
  what a conversation launches speaks after it:
    - launch: Gossip
    - answer: 1
    - tick: 1
    - expect_line: He is coming.
  a choice outlives another conversation:
    - launch: Wares
    - launch: Guard
    - stop: Guard
    - answer: Buy
    - advance: true
    - expect_log: [bought]
    - expect: not input_locked()
  a frozen conversation yields, and goes on afterwards:
    - launch: Smith
    - launch: Guard
    - advance: true
    - launch: Alarm
    - tick: 2
    - expect_line: Fire!
    - answer: 1
    - tick: 1
    - expect_line: Run!
    - answer: 1
    - tick: 30
    - expect_line: Smith two?
