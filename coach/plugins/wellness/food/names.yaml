# How people's words for foods differ from the table's. Plurals, accents and case do not matter.

# Words of a query that say nothing about the food.
fillers: a an the of some my organic homemade home made leftover sliced diced chopped cubed finely roughly thinly ripe
# Words of a row's name that a person would leave out.
plain: the a of raw cooked plain regular fresh with or in on prepared commercial commercially enriched all varieties 100 boiled drained
  retail homemade average fortified unfortified takeaway reheated pasteurised made
# A row with one of these is never taken for a query without it.
another_thing: raw dry dried dehydrated powder mix concentrate undiluted uncooked condensed sauce dressing oil flour juice
  only filling base meatless vegetarian imitation substitute free diet stuffed alcoholic sweetened
# If a query has one of these words, so must every hit.
meat_free: veggie vegetarian vegan meatless vegeburger quorn plant tofu seitan tempeh
# Ways of cooking that add nothing, for which any cooked row will do.
cooked_without_fat: grilled steamed boiled poached baked microwaved
# Ways of cooking for which a row that is cooked with the usual fat will do.
cooked_with_fat: roasted sauteed
# Words that are dropped if no row has them, since they hardly change the figures: cuts, sorts, praise, shops and brands.
harmless: >-
  fresh freshly plain regular classic original traditional standard normal simple nice delicious tasty juicy warm warmed
  hot cold chilled toasted crispy crunchy smooth soft spicy mild mature sharp seasoned smoked unsmoked salted unsalted
  boneless skinless seedless pitted peeled grated shredded crushed crumbled melted cut steel chunks pieces florets sticks
  batons slices cubes wedges spears segments fillet baby wild range farmed atlantic british english scottish irish
  american style deli store shop bought takeaway takeout bottled draught draft extra virgin squeezed seared air fryer oven
  reheated flavour flavoured flavor flavored tesco sainsburys asda aldi lidl waitrose morrisons costco kirkland walmart
  starbucks costa nero pret dunkin greggs mcdonalds wendys dominos subway chipotle nandos kelloggs nestle quaker heinz
  walkers cadbury mcvities warburtons hovis frozen wholemeal wholegrain wholewheat granary multigrain seeded creamy loaded
  lightly barbecued chargrilled marinated braised stewed hellmanns lurpak snapple arbys
  kraft alpro oatly tropicana innocent lindt
  jacobs richmond birds eye
# Foods whose flavour hardly matters, each with the name of its usual row. A sweet one takes only sweet flavours.
sweet_foods:
  {pop tart: pop tart, biscuit: digestive, turnover: fruit turnover, iced latte: iced flavored latte, hot chocolate: hot chocolate,
  yogurt: fruit yogurt, greek yogurt: greek fruit yogurt, ice cream: ice cream, gelato: ice cream, sorbet: sorbet,
  muffin: muffin, cookie: cookie, cake: cake, cupcake: cupcake, cheesecake: cheesecake, doughnut: doughnut, scone: scone,
  croissant: croissant, danish: danish, pancake: pancakes, waffle: waffle, crumble: crumble, flapjack: flapjack,
  granola: granola, oatmeal: oatmeal, jam: jam, jelly: jam, juice: juice, smoothie: smoothie, milk shake: milk shake,
  latte: vanilla latte, frappuccino: frappuccino, protein bar: protein bar, protein shake: protein shake,
  protein powder: protein powder, whey: whey, whey protein: whey, granola bar: granola bar, cereal bar: cereal bar,
  loaf: cake, brownie: brownie, mousse: mousse, kefir: kefir, skyr: vanilla skyr, overnight oat: overnight oats,
  muesli: muesli, cider: cider, margarita: margarita, kombucha: kombucha}
savoury_foods:
  {potato chips: crisps, bagel: bagel, rice cake: rice cake, cracker: crackers, popcorn: popcorn, hummus: hummus,
  chutney: chutney, pizza: pepperoni pizza, soup: soup, stew: stew, casserole: stew, curry: chicken curry,
  risotto: risotto, stir fry: stir fry, pasta bake: pasta bake, ravioli: ravioli, tortellini: tortellini, ramen: ramen,
  fried rice: fried rice, burrito: burrito, burrito bowl: burrito bowl, taco: taco, quesadilla: quesadilla,
  enchilada: enchilada, fajita: fajita, quiche: quiche, omelet: cheese omelet, frittata: frittata, dumpling: dumplings,
  gyoza: gyoza, sushi: sushi, sushi roll: sushi, egg roll: egg roll, samosa: samosa, meatball: meatballs, chili: chili,
  tagine: lamb stew, pasty: pasty, nacho: nachos, paella: paella, biryani: biryani, noodle: lo mein, pasta: chicken pasta,
  spaghetti: chicken pasta, linguine: chicken pasta, penne: chicken pasta, lasagna: lasagna, chow mein: chow mein,
  pad thai: pad thai, korma: korma, madras: jalfrezi, jalfrezi: jalfrezi, bhuna: jalfrezi, tikka masala: tikka masala,
  sausage: sausage, fishcake: fishcake}
sweet_flavours: >-
  with apple apricot banana berry blackberry blackcurrant blueberry cherry cranberry fruit grape lemon lime mango mixed
  orange passion peach pear pineapple plum raisin raspberry rhubarb strawberry tropical almond coconut hazelnut nut peanut
  pecan pistachio walnut sesame poppy seed everything butter buttermilk caramel chocolate choc chip double white coffee
  fudge toffee honey maple vanilla cinnamon ginger mint oat cookie cream sultana date fig biscoff oreo nutella carrot
  pumpkin protein
savoury_flavours: >-
  salt vinegar sour sweet barbecue chili garlic herb basil cilantro cheese cheddar feta mozzarella ricotta bacon beef
  chicken chorizo duck ham lamb pork sausage steak turkey fish salmon shrimp cocktail tuna bean black lentil pea broccoli
  butternut squash cauliflower corn leek mushroom olive onion parsnip pepper red green roasted potato spinach tomato
  vegetable noodle barley pepperoni meat seafood crab salami kale courgette zucchini eggplant chickpea teriyaki buffalo
  cajun thai moroccan italian paneer egg
# First words of a name that are only its shelf, as in "Nuts, almonds".
shelves: beverages alcoholic fish nuts seeds spices crustaceans mollusks snacks candies cheese melons squash lettuce
  biscuits breakfast cereal stout
# Parts of a name that do not narrow it.
asides:
  - '\((?![A-Z]).*?\)|,? without (added )?salt|, no added fat|, (mature seeds|dry heat|mixed species|other|hot)\b(?! )'
  - ', ready-to-(eat|serve)|(?<=Egg), whole| on white( bread| bun)?|, with romaine|(?<=fat) milk(?=,)'
  - ', from restaurant or fast food|, flesh (only|and skin)| in unsalted water|, as purchased|, re-heated'
  - ' and (own brand equivalents|similar products)|, individual|, (corn|flour) tortilla|(?<=beef), cheese$'
  - ', made with semi.skimmed milk|(?<=fried) in \w+ oil|(?<=roasted) in \w+ oil'
# Parts of a query that are dropped if nothing has them. They are matched against its singular words, with "and" as "with".
asides_said:
  - '\bon (white|brown|wheat|whole wheat|wholemeal|granary|rye|multigrain)( bread)?$|\bon (side|top|bun)$|\bgluten free\b'
  - '(?<=with )(side|splash|dash|bit|little|drizzle|dollop|spoon|spoonful|sprinkle|knob)\b|\b(topped|served|filled)(?= with)'
  - '\bin (spring water|water|brine)$|\bnew york( style)?(?= (cheesecake|bagel))|\bground(?= (flax|linseed|almond))|\btoaster\b'
  - '^whole\b(?! (wheat|grain|milk))'
  - '^(6|six) inch(?=.* sub$)|^(portion|serving)\b|\b(pan|stir)\b(?= fried (?!rice|noodle))|(?<=pan) fried|\bslow cooke[dr]\b'
  - '\b(skin on|bone in|free range|grass fed|lactose free|thin crust|from \w+$|for (breakfast|lunch|dinner))'
  - '\b(burger king|taco bell|pizza hut|papa john|trader joe|five guy|chick fil|general mill|old fashioned(?= oat))\b'
# Names that fit a row which is not what most people mean.
unsafe: milk tea, ham salad, cream, pepper, jelly, squash, pudding, caraway, frozen, caesar, pie, stock, curry, flavored, light, diet

# Up to three words, and USDA's words for them. A phrase that maps to itself keeps one of its words from being changed.
synonyms:
  aubergine: eggplant
  bap: roll
  bok choy: pak choi
  cannellini: white
  beef mince: ground beef
  beetroot: beets
  bbq: barbecue
  biscuit: cookie
  black pudding: blood sausage
  broad beans: fava beans
  butter beans: lima beans
  candy floss: cotton candy
  chick peas: chickpeas
  chilli: chili
  cocoa powder: cocoa dry powder unsweetened
  coriander: cilantro
  coriander seed: coriander seed
  cornflakes: corn flakes
  cornflour: cornstarch
  courgette: zucchini
  crisps: potato chips
  dahl: dal
  daal: dal
  dhal: dal
  decaf: decaffeinated
  donut: doughnut
  double cream: heavy cream
  fish fingers: fish sticks
  flaxseed: flax seeds
  full fat milk: whole milk
  garbanzo beans: chickpeas
  frankfurter: hot dog
  fibre one: fiber one
  gherkin: pickles
  granary: multigrain
  houmous: hummus
  ice lolly: popsicle
  icing sugar: powdered sugar
  jacket potato: baked potato
  lasagne: lasagna
  meatloaf: meat loaf
  linseed: flax seeds
  mac: macaroni
  big mac: big mac
  choc: chocolate
  non fat: nonfat
  fat free yogurt: nonfat yogurt
  mangetout: snowpeas
  mayo: mayonnaise
  milkshake: milk shake
  mince: ground
  mince pie: mince pie
  minced: ground
  minced garlic: garlic
  garlic minced: garlic
  minced ginger: ginger
  ginger minced: ginger
  natural: plain
  omelette: omelet
  pitta: pita
  poppadom: papadum
  porridge: oatmeal
  prawn: shrimp
  rapeseed: canola
  roast: roasted
  rocket: arugula
  salmon fillet: salmon
  cod fillet: cod
  semi skimmed: reduced fat
  single cream: light cream
  skimmed: skim
  sourdough: sour dough
  soya: soy
  spring roll: egg roll
  sultana: raisins
  swede: rutabaga
  sweetcorn: corn
  tinned: canned
  toastie: grilled sandwich
  uncooked: raw
  veg: vegetables
  veggie: vegetarian
  veggie burger: veggie burger
  whisky: whiskey
  wholegrain: whole grain
  wholemeal: whole wheat
  wholewheat: whole wheat
  yoghurt: yogurt
