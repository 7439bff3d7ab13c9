# At tick 75: a choice is up with filled-in texts and a hidden option, and another script's line waits behind it.
variables: {gold: 12, name: Odo}
events: {Go: {}}
start: [Shop, Crier]
trees:
  Shop:
    do:
      - say: {who: "${name}", text: Good evening.}
      - ask:
          who: "${name}"
          text: "You have ${gold} gold, ${name} says."
          options:
            - {text: Buy the inn, when: gold > 900, do: {log: inn}}
            - text: "Buy a herb for ${gold / 4}"
              do: [{set: {gold: gold - 3}}, {wait: 0.1s}, {say: "That leaves ${gold}."}]
            - {text: Leave}
      - log: "done with ${gold}"
  Crier:
    do: [{wait: 1.1s}, {say: {who: Crier, text: Hear ye.}}, {log: cried}]
