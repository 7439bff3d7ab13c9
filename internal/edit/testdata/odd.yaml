# The ways to write a file that the other scripts do not have.

x-guard: &guard   # shared
  tags: [ Guard , 'Night watch' ]
  shape: { circle: 6 }

entities:
  # Ann comes first.
  ann:
    <<: *guard
    at: [0,0]


  "bob": {<<: *guard, at: [40, 0],}   # he is late

trees:
  Talk:   # the main one
    # Before the steps.
    do:
    # Greet.
    - say: |   # kept as typed
        Two lines,
        # and no comment.
    - log: >-
        A long line that
        goes on.

    # A loose comment.

    - log: "Caf\u00e9
        au lait"   # two lines
    -   if: true
        then:
          # Only one.
          log: it's plain
            and long
        # Otherwise.
        else: {log: b}   # short
          # A foot comment.
    - - log: nested
      - log: twice
    - sequence: [log: pair, {log: c}]
    - parallel: [
        # First.
        {log: d},   # beside
        {log: e}    # last
      ]
    - race: [{log: f}, {log: g},   # wrapped
        {log: h}]
    -
      log: below its dash
    - &again {log: i}
    - *again
    - succeed:
---
# The second document.
variables:
  note: >
    It ends the file.