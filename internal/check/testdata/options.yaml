enums: {Mood: [calm, angry]}
variables: {gold: 0, met: false, price: 1, mood: {type: Mood, value: calm}, title: none}
start: Shop
trees:
  Shop:
    - set: {gold: 1, met: true, price: 2, mood: angry, title: a}
    - ask: {options: [{text: Buy, when: gold >= 5}, {text: Chat, when: met}]} # warn no-options: add one with no when
    - ask: {options: [{text: Buy, available: gold >= 5}]} # warn no-options
    - ask: {options: [{text: Buy, when: gold > 5}, {text: Beg, when: gold < 5}]} # warn no-options
    - ask: {options: [{text: A, when: title == 'a'}, {text: B, when: title == 'b'}]} # warn no-options
    - ask: {options: [{text: A, when: [met, gold > 1]}, {text: B, when: not met}]} # warn no-options
    - repeat: 3
      do: {ask: {options: [{text: A, once: true}, {text: B, once: true}]}} # warn no-options
    - ask: {options: [{text: A, once: true}, {text: B, once: true}]}
    - ask: {options: [{text: Buy, when: gold >= 5}, Leave]}
    - ask: {options: [{text: A, when: met}, {text: B, when: not met}]}
    - ask: {options: [{text: A, when: gold >= 5}, {text: B, when: 5 > gold}]}
    - ask: {options: [{text: A, when: gold >= 5}, {text: B, when: gold <= 4}]}
    - ask: {options: [{text: A, when: gold >= price}, {text: B, when: price > gold}]}
    - ask: {options: [{text: A, when: mood == 'calm'}, {text: B, when: mood == 'angry'}]}
    - ask: {options: [{text: A, when: met and gold > 1}, {text: B, when: met == false or gold <= 1}]}
    - if: met or gold > 0
      then: {ask: {options: [{text: A, when: met}, {text: B, when: gold > 0}]}}
    - selector:
        - ask: {options: [{text: Buy, when: gold >= 5}]}
        - say: Come back with money.
