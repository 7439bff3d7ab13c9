variables: {gold: 3, price: 1.1, pot: 5000000, word: ready}
functions:
  find: {params: [text], returns: int, value: 1}
  any: {returns: bool, value: true}
  count: {params: [text], returns: int, value: 2}
  contains: {params: [text], returns: bool, value: true}
choosers:
  Coins:
    - when: gold == 1
      value: one coin
    - value: ${gold} coins
trees:
  Rich: {do: [{wait_until: "choose('Coins') == '9 coins'"}, {log: rich}]}
scenarios:
  a chooser's value is filled in:
    - launch: Rich
    - log: You have ${choose('Coins')}.
    - set: {gold: 9}
    - tick: 1
    - expect_log: [You have 3 coins., rich]
  a float has at most 15 digits:
    - log: ${price * 3} ${pot / 2} ${1 / 3} ${vec(price * 3, 0)}
    - expect_log: ["3.3 2500000 0.333333333333333 [3.3, 0]"]
  the game's functions may have any name:
    - expect: find('key') == 1 and any() and count('key') == 2
    - expect: contains('key') and not contains('a') == false and word contains ('ea')
  slashes and bools may be words:
    - expect: "'http://x /* y' contains '//'"
    - set: {word: "true"}
    - expect: word == 'true'
    - set: {word: not now}
    - expect: word == 'not now'
