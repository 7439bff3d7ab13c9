# Sergeant Bram walks his beat, falls over when bumped, and answers when he is up again, if Wren is still there.
# What he says is the node Bram, in oil.yarn.
events:
  Talk: {}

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
            when: not input_locked() and within_earshot(self)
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
