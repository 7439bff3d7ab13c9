# Machine-wide and condition transitions lead to states, and listening at a tag counts on that tag.
variables: {gold: 0}
events: {Hit: {}}
start: [Lich, Hunt]
machines:
  Lich:
    on:
      Hit: Hurt
      Slain: Dead # warn never-sent
    states:
      Calm: {enter: {set: {gold: 3}}, when: {if: gold > 2, to: Greedy}}
      Greedy: {}
      Hurt: {}
      Dead: {}
      Asleep: {} # warn unreachable-state
trees:
  Hunt:
    do:
      - wait_for: {event: Interact, tagged: Enemy} # warn never-tagged
