variables:
  gate_open: false
  blessed: false

start: [Pilgrimage]

trees:
  # A conversation. It runs on the keeper, and waits until the player uses him.
  Keeper:
    do:
      while: true
      do:
        - wait_for: Interact
        - if: gate_open
          then:
            - say: {who: Keeper, text: Go on. It is open.}
          else:
            - ask:
                who: Keeper
                text: Nobody passes without a reason.
                options:
                  - text: I have come to see the shrine.
                    do:
                      - say: {who: Keeper, text: Then take a candle with you.}
                      - give_item: {item: candle}
                      - disable: gate
                      - set: {gate_open: true}
                  - text: I was just leaving.

machines:
  # A quest. Each state writes a line in the player's journal.
  Pilgrimage:
    quest: The shrine
    states:
      AtTheGate:
        journal: Ask the keeper to open the gate
        when: {if: gate_open, to: Inside}
      Inside:
        journal: Walk into the shrine
        when: {if: blessed, to: end}
