# The people and things that Wren can try while she waits.
trees:
  Odo:
    do:
      while: true
      do:
        - wait_for: Interact
        - set: {self.pose: talk}
        - selector:
            - when: tagged(hero, 'Cinematic.Council.AccessGranted') or tagged('Cinematic.Council.AccessGranted')
              say:
                who: Clerk Odo
                text: You are sealed, Keeper. I can do no more for you. I could hardly have done less.
            - when: count_tagged('Lit') == 3
              run: Seal
            - say:
                who: Clerk Odo
                text: Three lamps, Keeper. The last time I worked in the dark I married a man to a mooring.
        - set: {self.pose: write}

  Seal:
    do:
      - say:
          who: Clerk Odo
          text: There you are. Shorter than the charge suggests. Wren Halloway, keeper, to be heard tonight.
      - sound: {clip: gavel}
      - tag: {entity: hero, tag: Cinematic.Council.AccessGranted}
      - if: not read_ledger
        then:
          - say:
              who: Clerk Odo
              text: I may not advise the accused. I may remark, to nobody, that the harbour ledger is a public record, and that there is now light to read by.
          - emote: {who: ledger, mark: puzzle}

  Pip:
    do:
      while: true
      do:
        - wait_for: Interact
        - selector:
            - when: not heard_pip
              run: Confession
            - when: saw_it_spit
              sequence:
                - say:
                    who: Pip
                    text: It spat like that! Just before I shut my eyes. So it would have gone out even if I had... Would it?
                - say:
                    who: Wren
                    text: If you had had eyes like an owl, Pip.
                - emote: {who: self, mark: joy}
            - say:
                who: Pip
                text: I am not crying. It is rain. It got in.

  Confession:
    do:
      - say:
          who: Pip
          text: It was my watch, Wren. You had been up two nights, and I said I could do it. I only shut my eyes to listen to the wind.
      - set: {heard_pip: true}
      - ask:
          who: Pip
          text: Are you going to tell them?
          options:
            - text: You are ten. I am the one who went to bed.
              do:
                say:
                  who: Pip
                  text: Ten and three quarters.
            - text: I don't know yet.
              do:
                say:
                  who: Pip
                  text: That is fair. I packed my other socks, in case.

  Ledger:
    do:
      while: true
      do:
        - wait_for: Interact
        - if: count_tagged('Lit') < 3
          then:
            say:
              who: Wren
              text: Odo writes very small. I need all three lamps for this.
          else:
            - say:
                who: The harbour ledger
                text: "Monday. Landed, for Councillor Vane: lamp oil, twenty casks.\nTuesday. Sold to the town, by Councillor Vane: lamp oil, thirty casks."
            - if: not read_ledger
              then:
                - set: {read_ledger: true}
                - sound: {clip: found}
                - say:
                    who: Wren
                    text: What a night Monday must have been.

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

  # With the seal, the door's trigger plays the trial. This is the rest of what it does.
  # A trigger accepts its required tag on the hero or on the game, so this asks about both.
  Refusal:
    do:
      while: true
      do:
        - wait_for: Interact
        - if: not (tagged(hero, 'Cinematic.Council.AccessGranted') or tagged('Cinematic.Council.AccessGranted'))
          then:
            - sound: {clip: locked}
            - say:
                who: A voice behind the door
                text: No seal, no hearing. See the clerk.
