# At tick 75: in the second round of a repeat, in an each, in a race in a timeout, and in a tree that another runs.
variables: {gold: 0, speed: 1.5, title: nobody, home: [3, 4], rest: 2s, maybe: {type: int}}
events: {Go: {}}
prefabs:
  Rat: {tags: [Rat], variables: {hp: 2}, scripts: [Gnaw]}
start: [Quest, Side, Watcher]
trees:
  Quest:
    variables: {paid: 0}
    do:
      - set: {gold: gold + 100, title: squire}
      - repeat: 3
        as: round
        do:
          - wait_for: Go
          - set: {paid: paid + round}
          - log: "round ${round}"
      - do: [{run: {script: Errand, with: {fee: paid}}}]
        finally: {log: errand over}
      - log: "${title} has ${gold}"
  Errand:
    inputs: {fee: int}
    do: [{wait: rest}, {set: {gold: gold + fee}}]
  Side:
    do:
      - repeat: 3
        do: {spawn: {prefab: Rat, at: home}}
      - parallel:
          - log: at once
          - each: {tagged: Rat}
            as: rat
            do: [{wait: 1s}, {set: {rat.hp: 0}}]
          - timeout: 5s
            do:
              race:
                - [{wait: 3s}, {log: three seconds}]
                - [{wait_until: gold > 500}, {log: rich}]
          - run: {script: Errand, with: {fee: 7}}
      - log: "side over ${int(random() * 1000)}"
  Gnaw:
    do: [{wait_until: self.hp == 0}, {log: squeak}, {despawn: self}]
  Watcher:
    do:
      selector:
        - {log: never, when: gold < 0}
        - lock_input: [{wait: 1.5s, id: stare}, {log: stared}]
