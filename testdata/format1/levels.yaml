# At tick 75: the cave is unloaded and remembers, the yard is loaded from a map, and both have lost entities.
variables: {gold: 0}
events: {Go: {}}
prefabs:
  Chest: {tags: [Chest], variables: {open: false}, scripts: [Loot]}
levels:
  cave:
    entities:
      box: {prefab: Chest}
      vase: {}
      gate: {volume: {circle: 9}}
  yard: yard.tmx
start: [cave, yard, Quest]
trees:
  Loot:
    do:
      - if: not self.open
        then: [{wait_for: Go}, {set: {self.open: true, gold: gold + 1}}]
      - wait_for: Never
  Quest:
    do:
      - wait: 0.9s
      - despawn: vase
      - despawn: barrel
      - disable: gate
      - wait: 0.1s
      - unload: cave
      - wait: 1s
      - load: cave
      - wait: 2s
      - log: "${gold} ${box.open} ${alive(vase)} ${alive(barrel)} ${enabled(gate)} ${count_tagged('Chest')}"
