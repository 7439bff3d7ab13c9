# The people and things that Wren can try while she waits. What they say is in antechamber.yarn.
trees:
  Odo:
    do:
      while: true
      do:
        - wait_for: Interact
        - set: {self.pose: talk}
        - run: TalkToOdo
        - set: {self.pose: write}

  Stamp:
    do:
      - sound: {clip: gavel}
      - tag: {entity: hero, tag: Cinematic.Council.AccessGranted}

  Pip:
    do:
      while: true
      do:
        - wait_for: Interact
        - run: TalkToPip

  Ledger:
    do:
      while: true
      do:
        - wait_for: Interact
        - run: ReadTheLedger

  Bell:
    do:
      while: true
      do:
        - wait_for: Interact
        - sound: {clip: bell}
        - emit: GameplayEvent.Cinematic.CouncilIntro
        - set: {self.pose: ring}
        - wait: 1.5s
        - set: {self.pose: ""}

  Refusal:
    do:
      while: true
      do:
        - wait_for: Interact
        - run: TryTheDoor
