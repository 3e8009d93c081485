# The words of an amount. A volume becomes grams only through the food's own USDA cup or spoon.
numbers: {one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
  twelve: 12, fifteen: 15, twenty: 20, dozen: 12, couple: 2, half: 0.5, third: 0.3333, thirds: 0.3333, quarter: 0.25,
  quarters: 0.25}
grams: {g: 1, kg: 1000, oz: 28.3495, lb: 453.592}
millilitres: {ml: 1, cl: 10, dl: 100, l: 1000, tsp: 4.929, tbsp: 14.787, fl oz: 29.574, cup: 236.588,
  pint: 568, glass: 250, mug: 300, bowl: 300, handful: 60, splash: 30}
# These have no one size, so the receipt says which was taken.
assumed: [pint, glass, mug, bowl, handful, splash]
spellings: {gram: g, gramme: g, gr: g, gm: g, kilo: kg, kilogram: kg, ounce: oz, pound: lb, millilitre: ml,
  milliliter: ml, litre: l, liter: l, teaspoon: tsp, tablespoon: tbsp, tbs: tbsp, floz: fl oz, fluid oz: fl oz,
  tin: can, rasher: slice, pot: container, tub: container, portion: serving, helping: serving, big: large,
  halves: half, leaves: leaf, berries: berry}
# Words that begin an amount, besides the weights and volumes.
pieces: [slice, piece, serving, can, bottle, container, bar, scoop, fillet, shot, clove, stick, stalk, packet, bag,
  plate, square, wedge, pinch, dash, bunch, sprig, head, jar]
# Portions that a bare count never means, and those that it means only if the food has no whole piece.
not_pieces: [cup, tbsp, tsp, oz, serving, container, can, bottle, bag, box, packet, bunch, block, scoop, drink, shot]
parts: [slice, wedge, leaf, ring, strip, half, spear, floweret, sprig]
# Names of foods that begin like an amount.
not_amounts: '(half (and|&) half|quarter pounder|(three|four|five|seven) (bean|cheese|spice|layer)|7 up)\b'
