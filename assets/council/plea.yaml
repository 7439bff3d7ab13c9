# What Wren says decides the verdict. What she found out in the antechamber decides what she can say.
trees:
  Plea:
    do:
      ask:
        who: The Speaker
        text: One hour, Keeper. Whose fault was it?
        options:
          - text: The light was mine to keep. I answer for it.
            do:
              - set: {verdict: duty}
              - say:
                  who: Admiral Thorne
                  text: Forty years I have sat here, and that is the first time anyone has said so. Pity.
          - text: My apprentice had the watch. She fell asleep.
            when: heard_pip
            do:
              - set: {verdict: blame, vane.pose: raise}
              - say:
                  who: Councillor Vane
                  text: A child! How sad. How simple. I move that we look no further.
          - text: Ask the oil. May I borrow a lamp?
            when: saw_it_spit
            do: {run: Proof}

  Proof:
    do:
      - set: {hero.pose: show, exhibit.pose: lit, exhibit.glow: 0.8}
      - sound: {clip: light}
      - say:
          who: Wren
          text: This is from your own store, and it is what you sent me on Tuesday. It burns nicely, until it gets down to the sea.
      - set: {hero.pose: face_up, exhibit.pose: spit, exhibit.glow: 0.4, admiral.pose: point}
      - sound: {clip: spit}
      - emote: {who: vane, mark: alarm}
      - say:
          who: Admiral Thorne
          text: That is brine, by thunder! I have been sunk in it twice.
      - set: {exhibit.pose: "", exhibit.glow: 0, admiral.pose: "", vane.pose: talk}
      - ask:
          who: Councillor Vane
          text: Anyone may put water in a flask. Who do you say put it in the casks?
          options:
            - text: Whoever landed twenty on Monday and sold thirty on Tuesday.
              when: read_ledger
              do:
                - set: {verdict: truth, vane.pose: slump}
                - emote: {who: speaker, mark: alarm}
                - say:
                    who: Councillor Vane
                    text: Somebody read the ledger? Nobody reads the ledger.
            - text: I don't know. I only know it was not oil.
              do:
                - set: {verdict: doubt}
                - say:
                    who: Councillor Vane
                    text: A mystery, then. I shall chair the inquiry myself.

choosers:
  Sentence:
    - when: verdict == 'truth'
      value: The keeper is cleared. Councillor Vane will pay for the barley, and will carry thirty casks of honest oil up the lighthouse stairs. Personally.
    - when: verdict == 'doubt'
      value: Not proven, either way. You may keep your light, Halloway, and you may buy your own oil for it.
    - when: verdict == 'blame'
      value: The keeper is cleared. The apprentice is dismissed, and goes inland on the morning cart. I hope you sleep well, Halloway.
    - value: Then you will give up the keys. The light passes to your apprentice. I am sorry, Halloway. It was a good answer.
