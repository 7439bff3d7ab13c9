variables: {gold: 5}
actions:
  open_gate: {fields: {number: int, slowly: bool}}
functions:
  price: {params: [text], returns: int}
sequences:
  Intro: {length: 1s}
