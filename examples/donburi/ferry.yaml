# Pick up three coins, and the ferryman takes you across.
variables: {coins: 0}
prefabs:
  Coin: {volume: {circle: 8, tag: Player}, scripts: [Coin]}
entities:
  hero: {external: true, shape: {circle: 10}, tags: [Player]}
  ferryman: {at: [420, 240], interactable: {prompt: Talk, range: 48}, scripts: [Ferryman]}
  coin1: {prefab: Coin, at: [200, 120]}
  coin2: {prefab: Coin, at: [260, 120]}
  coin3: {prefab: Coin, at: [320, 120]}
trees:
  Coin:
    do:
      - wait_for: Volume.Enter
      - set: {coins: coins + 1}
      - grow: {who: event.other, by: 2}
      - despawn: self
  Ferryman:
    do:
      - while: coins < 3
        do:
          - wait_for: Interact
          - if: coins < 3
            then: {say: {who: Ferryman, text: "Three coins. You have ${coins}."}}
      - say: {who: Ferryman, text: Hold on to something.}
      - lock_input:
          - parallel:
              - walk: {entity: hero, to: [580, 240], speed: 120}
              - walk: {entity: self, to: [550, 240], speed: 90}
