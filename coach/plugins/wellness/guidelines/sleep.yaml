# Guidance on sleep. `url` is the issuing body's page; `confirmed` is the page the entry was checked against.

- id: sleep-hours
  title: How much sleep you need
  text: >-
    Most healthy adults need about 7 to 9 hours a night, and teenagers need more. Count back from your alarm to set a
    bedtime that leaves room for that. Low mood, a short temper and poor concentration can be signs that you are
    getting too little.
  body: NHS Greater Manchester
  url: https://gmintegratedcare.org.uk/keep-well/sleep-well/
  confirmed: https://gmintegratedcare.org.uk/keep-well/sleep-well/
  questions:
    - How many hours of sleep do I need?
    - Is 6 hours of sleep enough?
    - What time should I go to bed?
    - How long should an adult sleep each night?
    - Am I getting enough sleep?

- id: sleep-basics
  title: Habits for better sleep
  text: >-
    Give yourself at least 7 hours, with the same bedtime and rising time all week. Move during the day, and skip
    caffeine, alcohol and big meals late on. Make the bedroom dark, quiet and comfortable, and charge your phone
    somewhere else.
  body: US Centers for Disease Control and Prevention
  url: https://www.cdc.gov/chronicdisease/resources/infographic/sleep.htm
  confirmed: https://www.cdc.gov/chronicdisease/resources/infographic/sleep.htm
  questions:
    - How can I sleep better?
    - What is good sleep hygiene?
    - How do I improve my sleep quality?
    - I sleep badly, any tips?
    - How do I get deeper, more restful sleep?

- id: sleep-falling-asleep
  title: Falling asleep more easily
  text: >-
    Wind down for an hour or two before bed, in much the same way each evening. Choose something calm, such as a
    printed book, because a lit screen keeps you alert. Keep regular hours, cut back on caffeine and get outdoors
    during the day.
  body: WebMD
  url: https://www.webmd.com/sleep-disorders/video/healthy-sleep-habits
  confirmed: https://www.webmd.com/sleep-disorders/video/healthy-sleep-habits
  questions:
    - How can I fall asleep faster?
    - It takes me hours to get to sleep
    - What is a good bedtime routine?
    - I can't fall asleep at night
    - How do I wind down in the evening?

- id: sleep-waking-at-night
  title: Waking in the night
  text: >-
    Waking two or three times a night is normal. Leave the clock and your phone alone, since counting lost minutes and
    looking at a screen both make you more alert. Use the toilet if you need to and keep the room cool and dark. Then
    tense one muscle group at a time for about five seconds and let it go.
  body: Johns Hopkins Medicine
  url: https://www.hopkinsmedicine.org/health/wellness-and-prevention/up-in-the-middle-of-the-night-how-to-get-back-to-sleep
  confirmed: https://www.hopkinsmedicine.org/health/wellness-and-prevention/up-in-the-middle-of-the-night-how-to-get-back-to-sleep
  questions:
    - I keep waking up at 3am
    - How do I get back to sleep in the middle of the night?
    - Is it normal to wake several times a night?
    - I can't stay asleep
    - I wake too early and can't drop off again

- id: sleep-lying-awake
  title: When you are lying awake
  text: >-
    If you have been awake for 15 to 20 minutes, stop trying to force sleep and go to another room. Read or do
    something else quiet, and stay off work, chores and television. Most people can go back to bed and sleep after
    about 20 minutes.
  body: Salem Health
  url: https://www.salemhealth.org/services/sleep/good-sleep-habits/getting-up-in-the-middle-of-the-night
  confirmed: https://www.salemhealth.org/services/sleep/good-sleep-habits/getting-up-in-the-middle-of-the-night
  questions:
    - Should I stay in bed or get up if I can't sleep?
    - I toss and turn all night
    - What should I do when I'm wide awake in bed?
    - What is the 20 minute rule for sleep?

- id: sleep-racing-mind
  title: Stress and a racing mind at bedtime
  text: >-
    Take time to unwind before bed, with a shower or a book, and leave your phone out of reach. Keep a notebook by the
    bed and put the thoughts that keep circling on paper, then turn your attention to your breathing. If sleep stays
    hard despite this, talk to a doctor.
  body: Healthy Weight Healthy You, NHS Wales
  url: https://healthyweight.wales/mental-wellbeing/sleep
  confirmed: https://healthyweight.wales/mental-wellbeing/sleep
  questions:
    - My mind races when I try to sleep
    - Stress from my job is ruining my sleep
    - I can't switch my brain off at night
    - I'm too stressed and anxious to sleep
    - I lie awake thinking about work

- id: sleep-schedule
  title: A regular schedule, weekends too
  text: >-
    Pick one bedtime and one rising time and hold to them every day, weekends included. Leave room between them for
    the 7 to 9 hours that adults need. Get outdoors and move a little each day.
  body: US Department of Homeland Security, citing the NIH
  url: https://www.dhs.gov/employee-resources/blog/2020/12/03/healthy-sleep-habits
  confirmed: https://www.dhs.gov/employee-resources/blog/2020/12/03/healthy-sleep-habits
  questions:
    - How do I fix my sleep schedule?
    - Is it bad to sleep in on weekends?
    - Can I catch up on sleep at the weekend?
    - I go to bed too late and want to wake up earlier
    - Should I go to bed at the same time every night?

- id: sleep-caffeine
  title: Caffeine and sleep
  text: >-
    Your body takes about five hours to clear half of the caffeine you drink, and some people need nearly twice as
    long. So a late-afternoon coffee is still with you at bedtime. If you sleep badly, have less, and have it early.
  body: US Institute of Medicine
  url: https://www.ncbi.nlm.nih.gov/books/NBK223808/
  confirmed: https://goldams.com/caffeine-metabolism/
  questions:
    - When should I stop drinking coffee before bed?
    - Does caffeine affect my sleep?
    - How late is too late for coffee or an energy drink?
    - How long does caffeine stay in my system?

- id: sleep-screens
  title: Screens and evening light
  text: >-
    In one study, people who read on a lit tablet took longer to fall asleep than with a printed book, and their body
    clocks ran later. Swap screens for paper in the hour or two before bed. Outdoor light during the day helps keep
    the body clock on time.
  body: WebMD
  url: https://www.webmd.com/sleep-disorders/video/healthy-sleep-habits
  confirmed: https://www.webmd.com/sleep-disorders/video/healthy-sleep-habits
  questions:
    - Is using my phone in bed bad for sleep?
    - Does blue light keep me awake?
    - How long before bed should I stop looking at screens?
    - I scroll or watch TV late and then can't sleep

- id: sleep-bedroom
  title: A bedroom for sleep
  text: >-
    Aim for a room that is cool, as dark as you can make it, and quiet, ideally under 35 decibels. The best
    temperature depends on your bedding and the humidity, so adjust both until you are neither hot nor cold. Let fresh
    air in, and cover or remove anything that glows blue.
  body: NASA Ames Research Center
  url: https://human-factors.arc.nasa.gov/awards_pubs/publication_view.php?publication_id=2755
  confirmed: https://human-factors.arc.nasa.gov/awards_pubs/publication_view.php?publication_id=2755
  questions:
    - What is the best bedroom temperature for sleep?
    - How should I set up my room to sleep well?
    - Noise and light keep me awake
    - I get too hot in bed at night

- id: sleep-naps
  title: Napping well
  text: >-
    Keep a nap to about 20 to 30 minutes, as longer ones tend to leave you groggy. Take it early in the afternoon,
    before 3 pm. If you already struggle to sleep at night, naps can make that worse.
  body: Mayo Clinic
  url: https://www.mayoclinic.org/healthy-lifestyle/adult-health/in-depth/napping/art-20048319
  confirmed: https://bradfordera.com/2024/12/10/round-the-square-just-a-little-nappy-nap
  questions:
    - How long should a nap be?
    - Are naps good or bad for me?
    - When is the best time for a power nap?
    - Will an afternoon nap ruin my sleep tonight?

- id: sleep-shift-work
  title: Sleeping after a night shift
  text: >-
    Go to bed as soon as you get home, after a small meal if you are hungry, and sleep for as long as you can. Black
    out the room or wear an eye mask, use earplugs or white noise, and silence your phone. Ask your household not to
    wake you, and nap before the next shift if you can.
  body: US National Institute for Occupational Safety and Health
  url: https://www.cdc.gov/niosh/work-hour-training-for-nurses/longhours/mod9/05.html
  confirmed: https://www.cdc.gov/niosh/work-hour-training-for-nurses/longhours/mod9/05.html
  questions:
    - I work night shifts, how should I sleep?
    - How can I sleep during the day?
    - Shift work is wrecking my sleep
    - Sleep tips for a nurse on rotating shifts

- id: sleep-drowsy-driving
  title: Too sleepy to drive
  text: >-
    Do not drive while you are fighting sleep: an open window or loud music will not keep you awake. If it starts on
    the road, stop somewhere safe, have a coffee and nap for 15 to 20 minutes, though even that may not be enough.
    After a night shift, sleep before you set off, or arrange a lift or a taxi.
  body: US National Institute for Occupational Safety and Health
  url: https://www.cdc.gov/niosh/work-hour-training-for-nurses/longhours/mod11/04.html
  confirmed: https://www.cdc.gov/niosh/work-hour-training-for-nurses/longhours/mod11/05.html
  questions:
    - I almost fell asleep while driving
    - I nod off at the wheel on the way home from work
    - How do I stay awake driving home after a night shift?
    - Is it safe to drive when I am this tired?

- id: sleep-jet-lag
  title: Easing jet lag
  text: >-
    Before you travel, rest well and nudge your sleep times towards those of your destination. On the flight, drink
    water and go easy on caffeine and alcohol. On arrival, take up local hours at once and set a morning alarm. Jet
    lag eases by itself as your body adjusts.
  body: NHS
  url: https://www.nhs.uk/conditions/jet-lag/
  confirmed: https://gloucestershirelive.co.uk/news/health/nhs-warns-people-stop-making-9419514
  questions:
    - How do I get over jet lag?
    - How do I adjust to a new time zone?
    - I can't sleep after a long flight
    - How can I avoid jet lag when I travel?

- id: sleep-lasting-insomnia
  title: When poor sleep lasts for months
  text: >-
    Trouble falling or staying asleep several nights a week for three months or more may be insomnia, which affects
    about one person in ten. That is a reason to see a doctor, and so is poor sleep that better habits have not
    shifted. Meanwhile, keep regular hours, stay active by day and stop caffeine by mid-afternoon.
  body: Healthy Weight Healthy You, NHS Wales
  url: https://healthyweight.wales/mental-wellbeing/sleep
  confirmed: https://healthyweight.wales/mental-wellbeing/sleep
  questions:
    - I haven't slept properly for months
    - Do I have insomnia?
    - When should I see a doctor about my sleep?
    - I've tried every sleep tip and nothing works

- id: sleep-cbt-i
  title: CBT-I for long-lasting insomnia
  text: >-
    For adults with chronic insomnia, sleep specialists strongly recommend cognitive behavioural therapy for insomnia
    (CBT-I). It combines several methods that work on sleep habits and on thoughts about sleep, and it has firmer
    backing than any one of them alone. Ask a doctor for it by name.
  body: American Academy of Sleep Medicine
  url: https://pmc.ncbi.nlm.nih.gov/articles/PMC7853203
  confirmed: https://pmc.ncbi.nlm.nih.gov/articles/PMC7853203
  questions:
    - What is CBT-I?
    - What is the best treatment for chronic insomnia?
    - Can insomnia be treated without sleeping pills?
    - Does therapy help with insomnia?

- id: sleep-snoring
  title: Snoring and sleep apnoea
  text: >-
    Snoring alone is common and usually harmless. Sleeping on your side, drinking less alcohol, stopping smoking and
    losing any excess weight can all reduce it. See a doctor if you gasp, choke or stop breathing in your sleep, wake
    unrefreshed or are very sleepy by day, as these can point to sleep apnoea.
  body: NHS Cornwall and Isles of Scilly
  url: https://rms.cornwall.nhs.uk/primary_care_clinical_referral_criteria/ent/nose/snoring_adults
  confirmed: https://rms.cornwall.nhs.uk/primary_care_clinical_referral_criteria/ent/nose/snoring_adults
  questions:
    - How do I stop snoring?
    - My partner says I snore loudly
    - Could I have sleep apnea?
    - Is snoring bad for my health?

- id: sleep-alcohol
  title: Alcohol and sleep
  text: >-
    A drink can send you off sooner, but it breaks up the second half of the night and can leave you with less sleep
    overall. Do not rely on it as a sleep aid. If you wake in the small hours after drinking, try evenings without it.
  body: University of Michigan study, reported by WebMD
  url: https://www.webmd.com/sleep-disorders/news/20110215/alcohol-at-bedtime-may-not-help-your-sleep
  confirmed: http://www.webmd.com/sleep-disorders/news/20110215/alcohol-at-bedtime-may-not-help-your-sleep?src=rsf_full-1818_pub_none_rltd
  questions:
    - Does alcohol help me sleep?
    - Is a glass of wine before bed okay?
    - Why do I sleep badly after drinking?
    - I have a nightcap to fall asleep

- id: sleep-waking-tired
  title: Waking up tired
  text: >-
    Feeling groggy on waking is common and usually lifts in about 30 minutes, though it can take an hour. It tends to
    last longer when you are short of sleep, so start by allowing more time for sleep. If you never feel rested even
    then, ask a doctor, as a sleep disorder can play a part.
  body: Verywell Mind, citing the US CDC
  url: https://www.verywellmind.com/sleep-inertia-7255244
  confirmed: https://www.verywellmind.com/sleep-inertia-7255244
  questions:
    - Why do I wake up tired?
    - I sleep 8 hours and still feel exhausted
    - I'm so groggy in the morning
    - I never feel rested and I'm tired all day
