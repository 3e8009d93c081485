# How people's words for foods differ from the table's. Plurals, accents and case do not matter.

# Words of a query that say nothing about the food.
fillers: a an the of some my organic homemade home made leftover sliced diced chopped cubed finely roughly thinly ripe
# Words of a row's name that a person would leave out.
plain: the a raw cooked plain regular fresh with or in on prepared commercial commercially enriched all varieties 100 boiled drained
  retail homemade average fortified unfortified takeaway reheated pasteurised made
# A row with one of these is never taken for a query without it.
another_thing: raw dry dried dehydrated powder mix concentrate undiluted uncooked condensed sauce dressing oil flour juice
  only filling base meatless vegetarian imitation substitute free diet stuffed alcoholic sweetened
# If a query has one of these words, so must every hit.
meat_free: veggie vegetarian vegan meatless vegeburger quorn plant tofu seitan tempeh
# Ways of cooking that add nothing, for which any cooked row will do.
cooked_without_fat: grilled steamed boiled poached baked microwaved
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
# Names that fit a row which is not what most people mean.
unsafe: milk tea, ham salad, bacon sandwich, cream, pepper, jelly, squash, pudding, caraway, frozen, caesar, pie, stock, curry, flavored, light, diet

# Up to three words, and USDA's words for them. A phrase that maps to itself keeps one of its words from being changed.
synonyms:
  aubergine: eggplant
  bap: roll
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

# What a name means when the table has many rows for it, or words it oddly: names, and the row's name or id.
defaults:
  # Grains. Rice and pasta are cooked, and oats are dry.
  oats, rolled oats, oats rolled, porridge oats, dry oats, raw oats, quick oats: ndb:08120
  raw rice, dry rice, raw white rice, dry white rice, raw basmati rice, dry basmati rice: ndb:20044
  raw brown rice, dry brown rice: ndb:20036
  white rice, basmati rice, jasmine rice, basmati: Rice, white, cooked, no added fat
  brown rice: Rice, brown, cooked, no added fat
  pasta, spaghetti, penne, fusilli, macaroni, tagliatelle, linguine: Pasta, cooked
  dry pasta, raw pasta, dried pasta, dry spaghetti, raw spaghetti, dry penne, dry fusilli, dry macaroni: ndb:20120
  whole wheat pasta, whole wheat spaghetti: Pasta, whole grain, cooked
  quinoa: Quinoa, no added fat
  dry quinoa, raw quinoa: ndb:20035
  dry noodles, dried noodles, raw noodles: ndb:20109
  lentils, red lentils, green lentils: Lentils, from dried, no added fat
  dry lentils, dried lentils, dry green lentils, dried green lentils: ndb:16069
  dry red lentils, dried red lentils: ndb:16144
  dry chickpeas, dried chickpeas: ndb:16056
  flour, plain flour, white flour, all purpose flour: ndb:20081
  toast, white toast: Bread, white, toasted
  whole wheat toast, brown toast: Bread, whole wheat, toasted
  bread: Bread
  brown bread: Bread, whole wheat
  sour dough toast: Bread, sour dough, toasted
  roll, bread roll, bun: Roll
  naan, naan bread: Bread, naan, retail
  pita: Bread, pita
  chapati, chapatti, chappati, roti: Bread, chappatti or roti
  sour dough: Bread, sour dough
  granola: Cereal, granola
  corn flakes: Cereal, corn flakes, plain
  wrap, tortilla wrap: Tortilla, flour
  crumpet: Crumpets, toasted
  shredded wheat: Breakfast cereal, shredded wheat type, unfortified
  teacake, toasted teacake: Currant buns, toasted
  pain au chocolat, chocolate croissant: Croissant, chocolate
  ciabatta: Bread, ciabatta
  ryvita, crispbread: Crispbread, rye
  pop tart: Breakfast tart
  weetabix: Breakfast cereal, wheat biscuits, Weetabix type, fortified
  cheerios: Cereal, O's, plain
  rice krispies: Cereal, rice crispy, plain
  special k: Cereal, K's, plain
  frosties, frosted flakes: Cereal, corn flakes, flavored
  cereal, breakfast cereal: Cereal, ready-to-eat
  muesli: Muesli, Swiss style, unfortified
  wholemeal toast: Bread, wholemeal, toasted
  wholemeal bread: Bread, wholemeal, average
  scone: Scones, plain, retail
  blueberry muffin: Muffin, fruit
  baguette: Bread, French or Vienna
  # Meat, fish and eggs are cooked.
  egg, hard boiled egg, soft boiled egg: Egg, whole, boiled or poached
  scrambled egg: Egg omelet or scrambled egg
  omelet: Omelette, plain, homemade
  cheese omelet: Omelette, cheese, homemade
  egg white: ndb:01124
  chicken, roasted chicken: ndb:05013
  chicken breast, roasted chicken breast, skinless chicken breast, grilled chicken: ndb:05064
  raw chicken breast: ndb:05062
  chicken thigh, roasted chicken thigh: ndb:05098
  chicken drumstick: Chicken drumstick, skin eaten
  chicken wing: Chicken wing
  mince, ground beef: Beef, ground
  steak: Beef, steak
  sirloin steak, sirloin: Beef, steak, sirloin
  ribeye steak, ribeye, rib eye steak: Beef, steak, ribeye
  fillet steak, filet mignon: Beef, steak, tenderloin
  sausage link, breakfast sausage: Pork sausage
  ham: Ham, prepackaged or deli, luncheon meat
  roasted beef: Beef, roast
  tuna, canned tuna: Fish, tuna, canned
  cod: Fish, cod, baked or broiled
  mackerel fillet: Fish, mackerel
  shrimp: Shrimp, steamed or boiled
  fried chicken: Chicken portions, battered, deep fried, takeaway
  fish stick: Fish fingers, cod, grilled/baked
  tofu, firm tofu: ndb:16126
  meatballs: Meatballs, with sauce
  bacon: Pork bacon, cooked
  back bacon, bacon rasher: Bacon rashers, back, grilled
  streaky bacon: Bacon rashers, streaky, grilled
  sausage, pork sausage: Sausages, pork, chilled, grilled
  black pudding: Black pudding, dry-fried
  raw mince, raw beef mince, raw minced beef: Beef, mince, raw
  # What stands in for meat.
  quorn, quorn pieces, quorn fillet, quorn mince, quorn chicken: Quorn, pieces, as purchased
  veggie mince, vegetarian mince, vegan mince, soya mince, soy mince, meatless crumbles: Vegetarian mince
  veggie sausage, vegetarian sausage, vegan sausage, quorn sausage: Sausages, vegetarian, baked/grilled
  veggie burger, vegetarian burger, vegan burger: Veggie burger, on bun
  # Fruit and vegetables.
  satsuma, mandarin: ndb:09218
  kiwi: Kiwi fruit, raw
  melon: ndb:09181
  zucchini: ndb:11477
  cooked zucchini: ndb:11478
  peas, garden peas, green peas, frozen peas: Green peas, cooked
  corn, sweet corn: Corn, cooked
  red pepper, red bell pepper: Peppers, sweet, red, raw
  green pepper, bell pepper, green bell pepper: Peppers, sweet, green, raw
  spring onion, scallion: ndb:11291
  butternut squash: ndb:11486
  mixed vegetables, vegetables: Classic mixed vegetables, cooked
  salad, green salad, side salad, salad leaves, mixed salad, mixed greens: Mixed salad greens, raw
  ginger: ndb:11216
  mint, mint leaves, fresh mint: ndb:02065
  cashews, cashew nuts: Cashews
  walnuts: ndb:12155
  fries, french fries: Potato, french fries, fast food
  chips: Potato chips, fried in commercial oil, from takeaway fish and chip shops
  oven chips: Potato chips, oven ready, no batter, baked
  hash brown: Potato, hash brown
  onion rings: Fried onion rings
  new potatoes: Potatoes, new and salad, boiled in unsalted water, flesh and skin
  black beans: Black beans, from dried, no added fat
  canned black beans: Black beans, from canned, no added fat
  kidney beans, red kidney beans: Kidney beans, from dried, no added fat
  chickpeas: Chickpeas, from dried, no added fat
  mash: Potato, mashed
  baked beans: Baked beans, canned in tomato sauce
  canned tomatoes, tinned tomatoes: Tomatoes, canned, whole contents
  roast potatoes: Potatoes, old, roasted in rapeseed oil
  jacket potato: Potatoes, old, baked, flesh and skin
  red onion, white onion, brown onion, yellow onion: Onions, raw
  cherry tomatoes: Tomatoes, cherry, raw
  mixed berries: Berries
  canned kidney beans, canned red kidney beans: Beans, kidney, red, mature seeds, canned, drained solids
  canned chickpeas: Chickpeas (garbanzo beans, bengal gram), mature seeds, canned, drained solids
  # Dairy.
  reduced fat milk, 2 milk: Milk, reduced fat (2%)
  skim milk, nonfat milk: Milk, fat free (skim)
  low fat milk, 1 milk: Milk, low fat (1%)
  soy milk: Soy milk, unsweetened
  greek yogurt: Yogurt, Greek, plain
  0 greek yogurt, fat free greek yogurt: Yogurt, Greek, nonfat milk, plain
  parmesan, parmesan cheese: Cheese, Parmesan, hard
  semi skimmed milk: Milk, semi-skimmed, pasteurised, average
  stilton: Cheese, Stilton, blue
  cheddar, cheddar cheese: Cheese, Cheddar
  string cheese: Cheese, Mozzarella, part skim
  double cream: Cream, fresh, double, including Jersey cream
  single cream: Cream, fresh, single
  # Drinks.
  coffee, black coffee, americano, filter coffee: Coffee, brewed
  latte, flat white: Coffee, Latte
  cappuccino: Coffee, Cappuccino
  espresso: Coffee, espresso
  tea, black tea: Tea, hot, leaf, black
  green tea: Tea, hot, leaf, green
  hot chocolate: Hot chocolate / cocoa
  coke, cola, coca cola, pepsi: Soft drink, cola
  diet coke, coke zero, diet cola, diet pepsi: Soft drink, cola, diet
  lager, ale: Beer
  wine: Wine, red
  cider: Cider, sweet
  smoothie: Fruit smoothie
  whey, whey protein, whey powder, whey protein powder, protein powder: Nutritional powder mix, whey based
  coffee with milk, white coffee, americano with milk: Coffee, infusion, average, with semi-skimmed milk
  tea with milk: Tea, infusion, average, with semi-skimmed milk
  bitter: Beer, bitter, average (<4% ABV)
  prosecco, champagne, cava, sparkling wine: Wine, white, sparkling
  ipa, pale ale: Beer, higher alcohol
  iced coffee: Iced Coffee, brewed
  sprite, 7 up, fanta: Soft drink, fruit flavored, caffeine free
  gatorade: Sports drink (Gatorade G)
  sparkling water, soda water, seltzer: Water, carbonated, plain
  orange squash: Fruit juice drink/squash, diluted
  milk shake: Milk shake, fast food, flavors other than chocolate
  rum with coke: Rum and cola
  guinness, stout: Stout, Guinness
  oat latte, oat milk latte, soy latte, almond latte, almond milk latte: Coffee, Latte, with non-dairy milk
  skinny latte: Coffee, Latte, nonfat
  mocha: Coffee, Cafe Mocha
  rose: Wine, rose
  protein shake: Nutritional drink or shake, high protein, ready-to-drink
  # Dishes, sweets and spreads.
  pizza, cheese pizza, margherita pizza, pizza margherita: Pizza, cheese, from restaurant or fast food
  pepperoni pizza: Pizza with pepperoni, from restaurant or fast food
  spaghetti bolognese, pasta bolognese, spag bol: Spaghetti bolognese, homemade
  lasagna, beef lasagna: Lasagna with meat
  burger, beef burger: Hamburger
  chili con carne: Chili
  cottage pie: Pie, Cottage, homemade
  shepherds pie: Shepherd's pie, homemade
  apple crisp, apple crumble: Crisp, apple
  chocolate, milk chocolate, chocolate bar: Chocolate, milk
  dark chocolate: Dark chocolate candy
  brownie: Cookie, brownie
  protein bar: Nutrition bar or meal replacement bar
  oil, cooking oil: Vegetable oil
  nutella: Chocolate hazelnut spread
  marmite, vegemite: Yeast extract
  samosa, vegetable samosa: Samosas, vegetable, retail
  snickers, snickers bar: Topic/Snickers and own brand equivalents
  kit kat, kitkat: Chocolate covered wafer biscuit
  twix: Chocolate covered caramel and biscuit fingers
  blt, blt sandwich: Bacon, lettuce, tomato sandwich on white
  cheese quesadilla: Quesadilla, cheese only
  egg roll, spring roll: Egg roll, meatless
  clam chowder: Soup, New England clam chowder
  ramen: Ramen bowl
  steak with kidney pie: Pie, steak and kidney, double crust, homemade
  onion bhaji: Pakora/bhajia, onion, fried in vegetable oil, homemade
  pesto: Pesto, green
  oreo: Cookie, chocolate sandwich
  custard cream, bourbon biscuit: Biscuits, sandwich, cream
  victoria sponge: Cake, sponge, with jam and butter cream, retail
  chocolate cake: Cake, chocolate, with filling and icing, retail
  big mac: Burger, Big Mac, takeaway
  chicken sandwich: Chicken fillet sandwich
  chicken pie: Pie, chicken, individual, baked
  doner kebab: Doner kebab in pitta bread with salad
  california roll: Sushi roll, California
  pot noodle: Pot savouries, made up
  flapjack: Flapjacks, retail
  digestive, digestive biscuit: Biscuits, digestive, plain
  chocolate digestive: Biscuits, digestive, half coated in chocolate
  rich tea, rich tea biscuit: Biscuits, semi-sweet
  glazed doughnut: Doughnut, yeast type
  granola bar, cereal bar: Cereal or Granola bar
  sausage roll: Sausage roll, flaky pastry, ready-to-eat, retail
  tikka masala, chicken tikka masala: Curry, chicken tikka masala, retail, reheated
  tomato soup: Soup, cream of tomato, canned
  macaroni with cheese, macaroni cheese: Macaroni or noodles with cheese
  chicken burrito: Burrito, chicken, with beans and rice, cheese
  hot dog: Hot dog sandwich, on white bun
  # The larder.
  self raising flour, self rising flour: ndb:20082
  caster sugar, granulated sugar, white sugar: Sugar
  maple syrup: ndb:19353
  salt: ndb:02047
  black pepper: ndb:02030
  cumin, ground cumin: ndb:02014
  baking powder: ndb:18369
  baking soda, bicarbonate soda: ndb:18372
  tomato puree, tomato paste: ndb:11546
  passata: ndb:11547
  canned coconut milk: ndb:12118
  vegetable stock, vegetable broth: ndb:06700
  chicken stock, chicken broth: ndb:06194
  beef stock, beef broth: ndb:06008
