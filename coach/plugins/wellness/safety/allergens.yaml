# Each value is a regular expression for whole words, in lower case and without accents. Plurals match by themselves.
# names: the allergen itself. foods: what is made of it. asked: other words for the allergy.
# dishes: what often hides it. safe: look-alikes.
peanuts:
  names: pea ?nut|groundnut|monkey nut|cacahu[ae]te|mani|arachid[ei]|erdnuss\w*|amendoim
  asked: nut(?<!tree nut)(?<!pine nut)(?<!brazil nut)|legume
  foods: pb|pb&j|pbj
  dishes: nut|satay|pad thai|kung pao|gado.gado|trail mix|granola|snickers|mole sauce|(protein|energy) (bar|ball)
  safe: (tree|pine|brazil|cashew|macadamia) nut
tree nuts:
  names: nut|almond|walnut|cashew|pecan|pistachio|hazelnut|macadamia|nuez|nuece|frutos seco|almendra|avellana|noix|amande|noisette|(wal|hasel)?nusse?|mandeln?|noc[ei]|mandorl[ae]|nocciol[ae]|noz|amendoa
  dishes: pesto|marzipan|praline|nougat|nutella|baklava|frangipane|macaron|korma|romesco|dukkah|granola|muesli|trail mix|(protein|energy) (bar|ball)
  safe: (monkey|tiger|pea) nut|(noix de|noce di) coc+o
milk:
  names: milk|dairy|lactose|casein|leche|lait|milch|leite|lattosio|lactosa|laktose
  foods: \w*cheese\w*|yogh?o?urt|butter|buttermilk|cream|milkshake|kefir|skyr|quark|ghee|paneer|feta|cheddar|mozzarella|parmesan|ricotta|halloumi|brie|labneh|pecorino|parmigiano|grana padano|mascarpone|burrata|gruyere|emmental|gouda|camembert|gorgonzola|stilton|provolone|boursin|creme fraiche|queso|fromage|kase|formaggio|queijo
  dishes: whey|latte|cappuccino|pesto|custard|pizza|lasagn[ae]|tzatziki|raita|korma|alfredo|bechamel|risotto|pancake|chocolate|protein (shake|powder|bar)
  safe: (oat|soya?|almond|rice|coconut|cashew|hemp|pea|plant|plant.based|vegan|non.dairy|dairy.free) (milk|yogh?urt|cream|cheese|butter)|(peanut|nut|seed|sunflower|cocoa|apple|shea) butter|butter (bean|lettuce)|cream of tartar|non.dairy|breast milk
eggs:
  names: egg|huevo|oeuf|œuf|eiern?|uov[ao]|ovo
  foods: omelet(te)?|frittata|eggnog|yolk|shakshuka
  dishes: mayo|mayonnaise|aioli|meringue|quiche|custard|hollandaise|carbonara|pancake|waffle|french toast|caesar|fried rice|muffin|cake
  safe: (flax|chia) egg|rice cake|egg plant
fish:
  names: fish|salmon|tuna|cod|pescado|poisson|fisch|pesce|peixe
  asked: sea ?food
  foods: sea ?food|sardine|mackerel|trout|anchovy|haddock|herring|tilapia|halibut|sea bass|pollock|(sword|cat|white|monk|angler)fish|hake|plaice|snapper|sea bream|mahi.mahi|trevally|pilchard|whitebait|eel|caviar|kipper|atun|thon|lachs|tonno
  dishes: worcestershire|caesar|sushi|sashimi|dashi|surimi|pad thai|kimchi|paella
shellfish:
  names: shell ?fish|crustacean|shrimp|prawn|crab|lobster|cra[yw]fish|marisco|gamba|camaron|crevette|garnelen?|gamber[oi]|camarao
  asked: sea ?food
  foods: sea ?food|scampi|langoustine|krill
  dishes: paella|bisque|gumbo|jambalaya|laksa|tom yum|pad thai|kimchi|sushi
molluscs:
  names: mollus[ck]|mussel|oyster|clam|scallop|squid|octopus
  asked: shell ?fish|sea ?food|marisco
  foods: shell ?fish|sea ?food|calamari|snail
  dishes: paella|chowder|bouillabaisse
  safe: oyster mushroom
wheat:
  names: (whole)?wheat|trigo|ble|weizen|frumento
  asked: gluten|co?eliac
  foods: spelt|semolina|durum|bulgur|couscous|farro|seitan|freekeh|panko|orzo|udon
  dishes: (flat)?bread|breadcrumb|toast|pasta|spaghetti|lasagn[ae]|noodle|flour|bagel|pitt?a|tortilla|cracker|pizza|sandwich|pancake|muffin|cereal|crouton|macaroni|penne|linguine|fettuccine|tagliatelle|rigatoni|fusilli|tortellini|ravioli|gnocchi|ramen|baguette|sourdough|ciabatta|focaccia|brioche|croissant|naan|chapati|pastry|biscuit|scone|crumpet|soy sauce|teriyaki
  safe: gluten.free \w+|(rice|corn|almond|coconut|chickpea|lentil) (flour|noodle|pasta|penne|fusilli|tortilla|cracker)
gluten:
  names: gluten|glutine
  asked: co?eliac
  foods: barley|rye|malt
  dishes: beer|oat|oatmeal|porridge|granola|muesli
  safe: gluten.free \w+
soy:
  names: soya?|soybean|soja|soia
  asked: legume
  foods: tofu|tempeh|edamame|natto|tamari|soymilk
  dishes: miso|teriyaki|hoisin|veggie burger|protein bar
sesame:
  names: sesame|sesamo?|ajonjoli|gergelim
  dishes: tahini|ho?umm?o?us|halvah?|baba ghanoush|baba ganoush|za'?atar|falafel|dukkah
mustard:
  names: mustard|mostaza|moutarde|senf|senape|mostarda
  dishes: dijon|vinaigrette|mayo|mayonnaise|piccalilli|curry powder
celery:
  names: celery|celeriac|apio|celeri|sellerie|sedano|aipo
  dishes: stock cube|broth|bouillon|mirepoix|waldorf
lupin:
  names: lupin[ei]?|altramuz
  dishes: gluten.free (flour|bread|pasta)
sulphites:
  names: sul(ph|f)ite|sul(ph|f)ur dioxide
  dishes: wine|cider|dried (fruit|apricot)|raisin|vinegar
