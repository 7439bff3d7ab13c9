variables: {gold: 0}
events: {Hit: {}}
machines:
  Guard:
    start: {to: [{when: gold > 0, to: Rich}, {to: Patrol}]}
    states:
      Rich: {run: {wait: 1s}, done: Retired}
      Retired: {after: {time: 1s, to: Asleep}}
      Asleep: {}
      Patrol:
        on:
          Hit: [{when: gold > 1, to: Stunned}, {to: end}, {to: Hidden}]
      Stunned: {}
      Hidden: {} # warn unreachable-state
      Island: {on: {Hit: Shore}} # warn unreachable-state
      Shore: {on: {Hit: Island}} # warn unreachable-state
start: Guard
scenarios: {as the game does: [{set: {gold: 1}}]}
