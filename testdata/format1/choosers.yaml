# At tick 75: a line is up that is filled with a chooser's text, a float and signs that are markup elsewhere.
variables: {gold: 12, name: "[b]Odo", share: 0.5}
events: {Go: {}}
start: [Shop]
choosers:
  Greeting:
    - {when: gold > 9, value: "Welcome back, ${name}"}
    - {value: Yes?}
trees:
  Shop:
    do:
      - say: {who: Odo, text: "${choose('Greeting')}. Press [E]."}
      - parallel:
          - say: {who: "${name}", text: "${choose('Greeting')}! ${share} of ${gold}, or $${none}."}
          - [{wait: 0.1s}, {set: {gold: 2}}]
      - ask:
          text: "${choose('Greeting')}"
          options:
            - {text: "${choose('Greeting')} Again", do: {log: "picked with ${gold}"}}
            - {text: Leave}
      - log: "${choose('Greeting')}"
