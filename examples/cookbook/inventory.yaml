# A shop with an inventory: goods move between the pedlar's stock and a bag that holds three.
enums:
  Item: [herb, key, sword]

variables:
  gold: 12
  bag: {type: list of Item, value: [herb]}
  stock: {type: list of Item, value: [herb, herb, herb, key, sword]}

start: [Pedlar]

entities:
  hero:
    external: true
    shape:
      circle: 8
    tags: [Player]
  pedlar:
    interactable:
      prompt: Trade

trees:
  Pedlar:
    do:
      while: true
      do:
        - wait_for: {event: Interact, at: pedlar}
        - ask:
            who: Pedlar
            text: You have ${gold} gold. What will it be?
            options:
              - text: A herb, for 2. (${count(stock, 'herb')} left)
                when: "'herb' in stock"
                do:
                  run: {script: Buy, with: {item: herb, price: 2}}
              - text: The key, for 5.
                when: "'key' in stock"
                do:
                  run: {script: Buy, with: {item: key, price: 5}}
              - text: The sword, for 25.
                when: "'sword' in stock"
                do:
                  run: {script: Buy, with: {item: sword, price: 25}}
              - text: Sell all my herbs, for 1 each.
                when: "'herb' in bag"
                do:
                  run: SellHerbs
              - text: Nothing today.

  Buy:
    inputs:
      item: Item
      price: int
    do:
      selector:
        - when: gold < price
          say:
            who: Pedlar
            text: You are ${price - gold} short.
        - when: len(bag) >= 3
          say: {who: Pedlar, text: Your bag is full.}
        - set:
            gold: gold - price
            stock: without(stock, item)
            bag: append(bag, item)

  SellHerbs:
    do:
      each: {in: bag}
      as: item
      do:
        if: item == 'herb'
        then:
          set:
            gold: gold + 1
            bag: without(bag, item)
            stock: append(stock, item)

# A step that the scenarios share.
x-trade: &trade
  sequence:
    - tick: 1
    - interact: hero
    - tick: 1

scenarios:
  the key is sold once:
    - *trade
    - answer: 2
    - *trade
    - expect: bag == ['herb', 'key'] and gold == 7
    - expect_line:
        text: You have 7 gold. What will it be?
        options: ["A herb, for 2. (3 left)", "The sword, for 25.", "Sell all my herbs, for 1 each.", Nothing today.]

  the sword is too dear:
    - *trade
    - answer: 3
    - tick: 1
    - expect_line: You are 13 short.
    - expect: gold == 12 and 'sword' in stock

  a full bag takes no more until the herbs are sold:
    - set: {bag: [herb, key, herb]}
    - *trade
    - answer: 1
    - tick: 1
    - expect_line: Your bag is full.
    - answer: 1
    - *trade
    - answer: 4
    - tick: 1
    - expect: bag == ['key'] and gold == 14 and count(stock, 'herb') == 5
