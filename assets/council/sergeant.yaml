# Sergeant Bram walks his beat, falls over when bumped, and answers when he is up again, if Wren is still there.
events:
  Talk: {}

entities:
  # A volume along his beat. Unlike a distance, it is something that stagecraft explore can try both sides of.
  earshot:
    at: [835, 594]
    volume: {box: [190, 78]}

machines:
  Sergeant:
    start: Patrol
    states:
      Patrol:
        run:
          while: true
          do:
            - walk: {to: [900, 584], speed: 30}
            - wait: 1.5s
            - walk: {to: [770, 584], speed: 30}
            - wait: 1.5s
        on:
          Interact: Talking
          Talk:
            when: not input_locked() and inside(hero, earshot)
            to: Talking
          Collision.Begin:
            when: event.other == hero
            to: Stunned

      Stunned:
        enter:
          - set: {self.pose: stunned}
          - sound: {clip: bump}
        exit:
          set: {self.pose: ""}
        internal:
          # However often he is asked, he answers once.
          Interact:
            emit: {event: Talk, to: self, queue: keep_first}
        defer: [Talk]
        after: {time: 2.5s, to: Patrol}

      Talking:
        run:
          run: Bram
        done: Patrol

trees:
  Bram:
    do:
      selector:
        - when: needs_oil and not has_key
          sequence:
            - say:
                who: Wren
                text: I need the key to the oil, Sergeant.
            - say:
                who: Sergeant Bram
                text: Lend Council property to the accused? Never. I am going to drop this key, and then I am going to admire the ceiling.
            - set: {has_key: true}
            - sound: {clip: found}
            - say:
                who: Sergeant Bram
                text: My brother fishes. You have brought him home for eleven years. Lovely ceiling.
        - when: saw_it_spit
          say:
            who: Sergeant Bram
            text: Odo writes down every cask that comes through that door. Who sold it, who signed. Nobody ever reads it, poor man.
        - say:
            who: Sergeant Bram
            text: Mind how you go. This helmet was made for a smaller war, and I tip over.
