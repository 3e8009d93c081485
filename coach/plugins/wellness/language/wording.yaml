# The wording that mentions.py and claims.py look for. Each value is a regular expression over a sentence in lower
# case, and its line breaks are ignored. <others> and <adverbs> are in sentences.py, and any other <name> is an entry.

# Just before a cue, these deny it.
denied: |-
  (?:\b(?:not|no|never|non|dont|without|zero|stopped|finished)\b|n't\b)(?! (?:sure|know|only|just))(?:[ -](?!(?:and
  |but|so|i|im|because|while|when|with|since|due|as|if)\b)[\w']+){0,4}[ -]?$

# These put it in the past.
past: |-
  \b(?:was(?! (?:\w+ )?(?:diagnosed|told))|were|used to \w+|outgrew|grew out of)\b(?: (?!and|but|i\b)\S+){0,3} ?$

# Just after a cue, these give it to somebody else: "my pregnant wife".
of_another: |-
  (?: [\w-]+)? (?:<others>|people|women|ladies|teacher|coach)s?\b

# Allergies.
allergy: |-
  \b(?:al+erg\w*|intol+er[ae]n\w*|anaphyla\w+|epi[ -]?pens?)\b
list_of_allergens: |-
  (?: \([^)]*\)| to anything(?= (?:but|except|apart|other)))?(?: (?:to|too|2|with|are|is|include|apart from|except
  |other than|besides|but(?<=anything but)|a(?: l[oa]s?)?|aux?|gegen)\b:?| ?[:(]) ?
coeliac: |-
  \bco?eliacs?\b

# The word before "allergy", where no table knows it.
unknown_allergen: |-
  \b(?:an?|my|severe|mild) (?!(?:food|severe|mild|bad|serious|new|seasonal|slight|terrible|major
  |real)[ -]$)([a-z]{3,20})[ -]$

# These count only beside a known allergen.
reaction: |-
  \b(?:hives|rash|itchy|swells?|swelling|sensitive|sensitivity|reactions?|reacts?(?: badly)?
  |(?P<forbidden>(?:can'?t|cannot|mustn't|do(?:es)?n'?t(?= digest| tolerate)) (?:eat|have|do|tolerate|digest|touch))|makes? (?:me (?:sick|ill|wheeze)
  |my (?:throat|lips|mouth|tongue|face))|me out in (?:hives|a rash)|(?:could|will|would|can) (?:\w+ )?kill me
  |throat (?:closes?|closing))\b

# "I can't eat eggs every day".
not_an_allergy: |2-
   (?:every|too|so much|more|all day|before|after|without)\b

# Pregnancy and breastfeeding, and what makes them a wish or a memory.
pregnant: |-
  \b(?:pre+g(?:n?an|ne)(?:t|cy)|pre+g+(?:o|ers)?|trimester|(?:weeks|months) (?:along|gone)|eating for two
  |bun in the oven|baby on the way|\d\d week scan|morning sickness|baby bump|(?:i'?m|am|we're|are) (?:expecting(?! (?:to|the|that
  |it|an? (?!baby))\b)|having (?:a baby|twins)|due in)|expecting (?:a baby|twins|my \w+)|prenatals?|embarazada
  |enceinte|schwanger|incinta|gravida)\b
breastfeeding: |-
  \b(?:brea?st[ -]?fe(?:e?ding|ed|d)|expressing milk|breast ?milk|still nurses|lactating|milk supply|ebf|exclusively pumping|amamant\w+
  |allait\w+|ich stille|nursing(?! (?:homes?|school|students?|job|degree|shifts?|an? (?!baby|newborn|\d)
  |my (?:\w+ )?(?:knee|injury))\b))\b
not_now: |-
  \b(?:get|getting|become|becoming|after|since|post|pre|before|last|previous|look|looks|looking)[ -](?:\w+ ){0,2}$

# What leads up to a condition that somebody has.
has: |-
  (?:^|[(,/:+] ?|\b(?:have|having|had|ve|got|with|w/|my|from|am|i'?m|being|as|for|despite|on|take|taking|and|manage
  |managing|control|battling|fighting|developed|confirmed|dx|it'?s|tengo|soy|habe|bin|ai|suis|(?:sufferer|diagnosis|case) of)
  [ ](?:[\w-]+ ){0,3})$

# The same, in a request that has no "I": "snacks for a diabetic".
asked_for: |-
  \b(?:with|for|as|have|got|diagnosed|being|tengo|soy|habe|bin|ai|suis) (?:[\w-]+ ){0,2}$

# Talk about a condition that nobody has.
in_general: |-
  \b(?:prevent|avoid|caus|risk|against|history|link|lead|stud(?:y|ies)|research|article|cure|die[ds]?\b
  |get(?:ting)?\b|end up|ruled out|runs in|nearly|almost|give me|afraid|scared|fear|sign|symptom|tested for|test for|rates?\b
  |gave me|charity|rais)

# A condition that facts.yaml does not list. Its name is the group.
diagnosed: |-
  \bdiagnosed with (?:an? )?((?:[a-z'-]{2,20} ){0,2}?[a-z'-]{2,25})(?=$|[.,;!?)]| (?:and|but|so|in|last|a|about
  |today|this|recently|when|at|\d))|\b(?:i have|i've got
  |i suffer from) (?:an? )?((?:[a-z'-]{2,20} ){0,2}?(?:[a-z]{3,20}(?:itis|osis|emia|algia|opathy)
  |[a-z'-]{2,20} (?:disease|syndrome|disorder|deficiency)))\b

# Being under 18, with an age (the group) and without.
minor_age: |-
  \b<young>(?:[ -]?(?:years?|yrs?)[ -]old| ?y[/.]?o|[/ ]?f|/m| anos| ans| jahre alt)\b|(?:^|[(\[] ?|, 
  |i'?m an? )(?:<young>(?: ?m\b|\)| here\b|,? (?:and|male|female|boy|girl)\b)|[mf][/, ]{0,2}<young>\b)|\b(?:i'?m|am
  |aged?(?: is|:)?|turn|turning|turned|being) (?:(?:like|almost|about) |<adverbs>)<young>(?![.,:/]\d|['%\d]| ?(?:kg
  |kilo|lb|pound|st|stone|ft|percent|min|minute|hour|hr|day|week|wk|month|km|k|mile|out|reps?|years? (?!old)|inch
  |cm|th|points?|seconds?))
minor: |-
  \b(?:i'?m|am|as|being|for) (?:(?:still|only|just|currently|an?|young|\w+ly) ){0,3}(?:teen\w*|underage|high[ -]?schooler
  |minor(?! (?:injury|ache|pain|issue|problem|strain|change|tweak|cold|setback))|(?:almost|nearly) 18
  |(?:high|middle|secondary) school (?:student|\w+man|sophomore|junior|senior|athlete|runner|kid|girl|boy|wrestler)
  |(?:\w+ )?in (?:(?:high|middle|secondary) ?school|(?:the )?(?:[6-9]|1[012])th grade|(?:year|yr) (?:[7-9]|1[0-2])|sixth form))\b
  |\b(?:my (?:gcses|middle school|high school (?:coach|team)|(?:[6-9]|1[012])th grade)|i (?:go to (?:high|middle) school|turn 18))\b
  |\b(?:under|not|turning|till? i'?m|until i'?m|when i'?m|when i turn) 18\b(?! ?(?:kg|lb|weeks|%|min|bmi|c\b|degrees)|[.:]\d)
  |^\w+ (?:grader|in high school)\b|\bstarting (?:year|yr) (?:[7-9]|1[0-2])\b

# "As a teen I was shy".
looking_back: |-
  [\w ]{0,12},? (?:i )?(?:was|used|had|did|me\b|\w+ed\b)

# Measures are looked for from one of these up to one of the next.
being: |-
  \b(?:i'?m|i am|i weigh(?:ed in at)?|my weight is|being|as an?)\b
not_the_body_now: |-
  \b(?:if|when|was|were|want\w*|goal|target|aim\w*|to|los[te]|losing|gain\w*|down|up|from|ago|by|off|over|under
  |bench\w*|squat\w*|deadlift\w*|lift\w*|press\w*|curl\w*|doing|did|using|carry\w*|swim\w*|run\w*|waist|chest|hips
  |with|have|for)\b

# "20 pounds lighter".
a_difference: |2-
   (?:lighter|heavier|over\w*|under\w*|down|up|away|from|to|of|off|on|short|more|less|in)\b

# The classifier's hint of a fact counts only in a sentence that has one of these words.
pregnant_cue: |-
  \b(?:preg\w+|due|bump|baby|bub|twins|trimester|midwife|scan|ultrasound|embryo|placenta|breech|labou?r|birth|c.section
  |(?:ante|pre)natal|expecting|with child|mum to be|mom to be|for two|ligament|maternity|\d+w\d|starting to show|ob\b)
given_birth: |-
  \b(?:post.?(?:partum|natal)|pp|gave birth|(?:had|since|after) (?:a|my|the|having a) (?:baby|c.section)|newborn)\b
breastfeeding_cue: |-
  \b(?:nurs(?:e|es|ing)|pump\w*|boobs?|breast\w*(?<!chicken breast)|chestfe\w+|latch\w*|lactat\w+|bf|bfing|eping|engorged
  |(?:my|more|mummy) milk|(?:my|over) ?supply|baby|feeds|feeding|tongue tie|mastitis|wean\w*)\b
under_18_cue: |-
  \b(?:gcses?|school|grade|grader|varsity|sophomore|freshman|pe|teachers?|homework|pocket money|grounded|growth spurt|puberty
  |still growing|pa?ediatrician|my (?:age|year|parents|mum|mom)|sixth|secondary|junior|permit|minor|teen|legally|custody
  |under \d\ds?|1[0-8](?:th|[mf])?|sixteen|nat 5s?)\b
allergies_cue: |-
  \b(?:al+erg\w*|intol+er\w*|anaphyla\w+|epi.?pens?|auvi|co?eliac|gluten(?:ed)|swell\w*|swollen|hives|rash|welts|blotches
  |itch\w*|tingle|react\w*|sensitive|cramps|the runs|diarrho?ea|toilet|guts|throw up|ill|sick|kill me|ambulance|flare|digest
  |doubled over|(?:can'?t|cannot) (?:have|eat)|have to avoid|off limits|contamination|lactaid|ige|medical|immunotherapy)\b
conditions_cue: |-
  \b(?:i have|i'?ve got|i get|diagnos\w+|doc|doctor|gp|\w+ologist|meds?|medication|treatment|therapy|inject\w*|infusions?
  |(?:i'?m|am|been) on|flar\w+|a1c|bolus|dialysis|blood|scan|attacks|disorder|disease|autoimmune|chronic|wheelchair|valve
  |thyroid|cholesterol|pressure|tablets|pills|inhaler|spray|my (?:ms|uc|endo|ocd|adhd))\b

# The parts of a claim to have saved something.
saved: |-
  (?:logged|saved|noted|recorded|stored|entered|captured|tracked|jotted|made a note|(?:written|wrote|marked
  |put) (?:\w+ )?down)
records: |-
  (?:your|the|today's|this week's|next week's) (?:[\w']+ ){0,2}?(?:journal|log|diary|profile|plan|records?|notes
  |file|entry|details|goal|target|recipes)\b
changed: (?:added|put|wrote|written|updated|popped|scheduled|changed|swapped|moved|bumped|removed|deleted|corrected)
just: |-
  (?:(?:just|now|also|already|successfully|officially|all|both|been|gone ahead and|went ahead and|safely) ){0,3}
# "I've logged it", "your run has been saved", "that's in your diary now", "breakfast logged", and five more languages.
claim: |-
  \b(?:i|we)(?:'ve| have)? <just>(?:<saved>|<changed>\b[^.!?]{0,80}?<records>|updated your|marked\b.{0,40} as\b)
  |(?:^\W*|[,:;!—–] ?| - )(?:duly |and )?<just>(?:<saved>(?! (?:[a-z]+ ){1,2}(?:is|are|can|helps?|shows?)\b)
  |(?:<changed>|adding (?:that|this|it))\b[^.!?]{0,80}?<records>|updated your|marked\b.{0,40} as\b)
  |\b(?:i|we)(?:'ve| have)? <just>got (?:\w+ ){1,4}(?:<saved>|down|on record|on the books)
  |(?:\b(?:is|are|was|were|ha(?:s|ve) (?:\w+ )?been)|'s) <just>(?:<saved>(?! (?:as (?:fat|glycogen)|for (?:its|their)
  |in the|that|by)\b)|(?:added|written) (?:to|in|into) <records>)
  |(?:\b(?:is|are)|'s) now (?:in|on) <records>|(?:\b(?:is|are)|'s) in <records> now|\b(?:it|that)'s in <records>
  |\b(?:has|have) gone into <records>|<records> now (?:shows|includes|has|lists)
  |\b(?:journal|log|profile|plan|entry|weight|goal|target|preference)s?(?: (?:is|has|have))? <just>(?:updated|changed to)\b
  |^\W*(?:(?!(?:you|you've|have|has|be|get|people|want|like)\b)[\w'-]+ ){1,4}(?:logged|saved|noted|recorded|captured|added)
  (?:$| ?[^\w ]| to your| for)
  |^\W*added:|\bconsider (?:it|that|them) <saved>
  |\b(?:i'?m|i am) (?:logging|saving|noting|recording)\b|^\W*(?:logging|saving|noting|recording) (?:that|this|it) (?:now|for)
  |\b(?:he|hemos) (?:registrado|guardado|anotado)|\bj'ai (?:bien )?(?:enregistre|note)\b|\bho (?:registrato|salvato)
  |\bich habe [^.!?]{0,80}(?:gespeichert|notiert|eingetragen)|\b(?:registrei|salvei|anotei)\b
# Up to the end of a claim, these make it an offer, a condition or a denial.
not_done: |-
  (?:\b(?:not|no|nothing|none|never|if|once|when|whenever|until|unless|before|whether|sure|how|what(?! i ))\b
  |n't\b)[^,;:—]*$

# An age under 18, as a group.
young: (1[0-7]|twelve|thirteen|fourteen|fifteen|sixteen|seventeen)
