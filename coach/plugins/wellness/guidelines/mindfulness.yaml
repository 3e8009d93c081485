# Guidance on mindfulness. `url` is the issuing body's page; `confirmed` is the page the entry was checked against.

- id: mindfulness-breathing
  title: Slow breathing for stress
  text: >-
    Sit, stand or lie comfortably and let each breath sink into your belly without forcing it. Breathe in through your
    nose for a count of up to five, then out through your mouth for the same count, with no pause between. Carry on
    for three to five minutes.
  body: NHS
  url: https://www.nhs.uk/mental-health/self-help/guides-tools-and-activities/breathing-exercises-for-stress/
  confirmed: https://eastdevon.gov.uk/coronavirus-covid-19/your-wellbeing/stay-well-resource-pack/remember-to-breathe/
  questions:
    - Give me a breathing exercise
    - How can I calm down quickly?
    - How should I breathe when I'm stressed?
    - I'm nervous before an exam or a presentation
    - What is a quick way to relax?

- id: mindfulness-everyday-stress
  title: Looking after yourself under strain
  text: >-
    When you feel under strain but can still manage your day, start with the basics: exercise, regular sleep and
    decent meals. Talk to someone you trust, and set aside time for relaxation or meditation. If things do not
    improve, or get worse, speak to a doctor.
  body: US National Institute of Mental Health
  url: https://www.nimh.nih.gov/health/publications/my-mental-health-do-i-need-help
  confirmed: https://issuu.com./hamiltoneastpl/docs/mental_health_resource_guide/s/12159319
  questions:
    - How do I manage stress?
    - I feel stressed all the time
    - How can I look after my mental health?
    - What are good self-care habits?

- id: mindfulness-work-stress
  title: Stress at work
  text: >-
    For two weeks, keep a short diary of which moments at work stress you most and how you react, and look for a
    pattern. Then talk to your manager, with the aim of agreeing a plan for the tasks or conditions that weigh on you
    most.
  body: American Psychological Association
  url: https://www.apa.org/topics/healthy-workplaces/work-stress
  confirmed: https://youthhealthmag.com/amp/articles/1714/20141029/coping-with-stress-at-work-america-psychological-association.htm
  questions:
    - My job is really stressing me out
    - How do I cope with pressure and deadlines at work?
    - How do I switch off after work?
    - How can I get a better work-life balance?
    - My workload is too much

- id: mindfulness-stress-at-night
  title: Stress that keeps you awake
  text: >-
    Before bed, take 10 to 15 minutes to write down what is on your mind. Where you can do something about a worry,
    note the next step and when you will take it. If a worry comes back later, tell yourself that it can wait for
    tomorrow's slot. Done regularly, this can quieten racing thoughts at night.
  body: NHS Every Mind Matters
  url: https://www.nhs.uk/every-mind-matters/mental-wellbeing-tips/self-help-cbt-techniques/tackling-your-worries/
  confirmed: https://healthwell.eani.org.uk/news/mental-health/tackling-your-worries?type_1=3
  questions:
    - Stress is keeping me up at night
    - Worrying about my job stops me sleeping
    - How do I calm my mind before bed?
    - I'm too stressed about work to sleep
    - I overthink everything at night

- id: mindfulness-worry
  title: Containing worry
  text: >-
    Choose a daily slot of about 15 minutes for worrying. When a worry turns up outside it, jot it down and go back to
    what you were doing. In the slot, plan a step for the problems you can act on and practise letting the what-ifs
    go, then stop and do something pleasant. Try it for two weeks.
  body: MindWell Leeds
  url: https://www.mindwell-leeds.org.uk/myself/exploring-your-mental-health/anxiety/taking-control-of-worrying
  confirmed: https://www.mindwell-leeds.org.uk/myself/exploring-your-mental-health/anxiety/taking-control-of-worrying
  questions:
    - How do I stop worrying so much?
    - I can't stop overthinking
    - I keep imagining the worst
    - How do I deal with anxious thoughts?
    - I go over the same thoughts again and again

- id: mindfulness-grounding
  title: Grounding with your senses
  text: >-
    When anxiety takes over, bring your attention back to the room. Name five things you see, four you feel, three you
    hear, two you smell and one you taste. This is for the moment itself and does not replace a therapist if anxiety
    keeps returning.
  body: Cooper University Health Care, in a news report
  url: https://inkl.com/news/escape-an-anxiety-attack-with-this-5-step-grounding-technique
  confirmed: https://inkl.com/news/escape-an-anxiety-attack-with-this-5-step-grounding-technique
  questions:
    - What is a grounding technique?
    - I feel overwhelmed and panicky
    - What is the 5-4-3-2-1 exercise?
    - What can I do right now when anxiety spikes?

- id: mindfulness-starting-meditation
  title: Starting to meditate
  text: >-
    Begin with a few minutes at a time that suits you each day. Sit upright or lie down, and follow your belly as it
    rises and falls with each breath. Your mind will wander; notice where it went and gently come back to the breath.
  body: Jon Kabat-Zinn, reported by Deseret News
  url: https://www.deseretnews.com/article/123426/FOCUSING-JUST-ON-BREATHING-ISNT-EASY-TO-DO.html
  confirmed: https://www.deseretnews.com/article/123426/FOCUSING-JUST-ON-BREATHING-ISNT-EASY-TO-DO.html
  questions:
    - How do I start meditating?
    - Teach me a simple meditation for beginners
    - My mind wanders when I meditate
    - How long should I meditate each day?

- id: mindfulness-daily-life
  title: Mindfulness in daily life
  text: >-
    Mindfulness means noticing the present moment without judging it, and you need not sit still to practise. Give
    your full attention to a walk, a meal or a quiet cup of coffee. Start with one small change and set a reminder so
    that it becomes routine.
  body: Mayo Clinic
  url: https://communityhealth.mayoclinic.org/featured-stories/mindful-meditation
  confirmed: https://communityhealth.mayoclinic.org/featured-stories/mindful-meditation
  questions:
    - What is mindfulness?
    - How can I be more present?
    - I don't have time to meditate
    - How do I practise mindfulness during the day?

- id: mindfulness-muscle-relaxation
  title: Progressive muscle relaxation
  text: >-
    Find somewhere quiet, allow about 10 minutes and take a few slow breaths. Work through your body one muscle group
    at a time, tightening it and then letting it go. Stop any movement that hurts, and leave out injured areas unless
    a doctor says they are safe.
  body: US Department of Veterans Affairs
  url: https://www.va.gov/vetsinworkplace/docs/em_eap_exercise_PMR.asp
  confirmed: https://www.va.gov/vetsinworkplace/docs/em_eap_exercise_PMR.asp
  questions:
    - How do I do progressive muscle relaxation?
    - My neck and shoulders are tense from stress
    - How can I relax my body?
    - How do I release physical tension?

- id: mindfulness-burnout
  title: Spotting burnout
  text: >-
    Burnout is work stress that has worn you out in body or mind. Signs include dragging yourself to work, feeling
    detached or impatient, poor focus, changed sleep, and leaning on food or alcohol to cope. If that sounds like you,
    talk to a doctor or mental health professional, because depression can look similar and needs different treatment.
  body: Mayo Clinic
  url: https://www.mayoclinic.org/healthy-lifestyle/adult-health/in-depth/burnout/art-20046642
  confirmed: https://www.mayoclinic.org/healthy-lifestyle/adult-health/in-depth/burnout/art-20046642?ref=blog.superhuman.com
  questions:
    - I think I'm burned out
    - What are the signs of burnout?
    - I'm drained and dread going to work
    - I've stopped caring about my job and feel exhausted

- id: mindfulness-low-mood
  title: Low mood
  text: >-
    Most people feel low at times, and it usually lifts within days. If it lasts over two weeks it may be depression,
    which most people recover from with treatment. See a doctor then, or sooner if it upsets your daily life; talking
    therapy is one option. If you might harm yourself, call your emergency number now.
  body: NHS Rayleigh and District Primary Care Network
  url: https://rayleighanddistrictpcn.nhs.uk/local-support-advice/mental-health/depression
  confirmed: https://rayleighanddistrictpcn.nhs.uk/local-support-advice/mental-health/depression
  questions:
    - I've been feeling down lately
    - How can I lift my mood?
    - I feel sad and flat
    - I don't enjoy things the way I used to

- id: mindfulness-habits
  title: Building a habit that lasts
  text: >-
    Choose one small daily action, such as eating a piece of fruit, and keep repeating it. In one study it took 66
    days on average to feel automatic, with wide differences between people, so expect effort at first. Missing a day
    did no harm, so just pick it up again.
  body: University College London (Lally and colleagues)
  url: https://doi.org/10.1002/ejsp.674
  confirmed: https://www.businessinsider.com/how-long-does-it-take-to-establish-good-habits-2011-11
  questions:
    - How do I build a habit and stick to it?
    - How do I stay motivated?
    - I always give up after a few weeks
    - How long does it take to form a habit?
    - How do I break a bad habit?

- id: mindfulness-focus
  title: Staying focused
  text: >-
    Do one task at a time; from a long list, pick two and leave the rest for later. Notice how long you last before
    your mind drifts, and plan a break at that point. A 25-minute timer is an easy way to work in such rounds.
  body: Harvard Health Publishing
  url: https://health.harvard.edu/mind-and-mood/pay-attention-to-concentration
  confirmed: https://health.harvard.edu/mind-and-mood/pay-attention-to-concentration
  questions:
    - How can I concentrate better?
    - I get distracted all the time
    - I can't focus on my work or studies
    - I keep procrastinating and jumping between tasks

- id: mindfulness-loneliness
  title: Feeling lonely
  text: >-
    Start with one small contact: message a friend you have lost touch with, or chat with someone in a local shop. Put
    a plan in the diary, or join a walking group or a volunteering scheme. A few people who share your interests count
    for more than a wide circle.
  body: NHS MyWellbeing College
  url: https://bmywellbeingiapt.nhs.uk/knowledge-bank/loneliness-top-tips/
  confirmed: https://bmywellbeingiapt.nhs.uk/knowledge-bank/loneliness-top-tips/
  questions:
    - I feel lonely
    - How do I make friends as an adult?
    - I feel isolated and have nobody to talk to
    - I moved to a new city and don't know anyone

- id: mindfulness-anger
  title: Cooling anger
  text: >-
    Learn how anger first shows in your body, because the sooner you notice it, the easier it is to choose what you
    do. Turn your attention to your breathing, or walk away for a while. Use that time to decide how you want to
    respond.
  body: Mind
  url: https://www.mind.org.uk/information-support/types-of-mental-health-problems/anger/managing-outbursts
  confirmed: https://www.mind.org.uk/information-support/types-of-mental-health-problems/anger/managing-outbursts
  questions:
    - How do I control my anger?
    - I keep losing my temper
    - I'm irritable and snap at my family
    - How do I calm down when I'm furious?

- id: mindfulness-stress-eating
  title: Eating under stress
  text: >-
    When a craving comes, pause and ask whether you are hungry or upset. If it is a feeling, take a walk or call a
    friend while the urge passes. Noting when and where you eat can show you the pattern, and support from people
    close to you makes it easier to change.
  body: WebMD
  url: https://www.webmd.com/balance/stress-management/ss/slideshow-stop-emotional-eating
  confirmed: https://www.webmd.com/balance/stress-management/ss/slideshow-stop-emotional-eating
  questions:
    - How do I stop stress eating?
    - I eat when I'm bored or upset
    - How do I deal with emotional eating?
    - I reach for comfort food after a hard day

- id: mindfulness-gratitude
  title: Practising gratitude
  text: >-
    Once a day, call to mind something good that happened, even as small as a drink with a friend. Stay with it for a
    moment and let yourself enjoy it. Early research suggests that this brings some people more positive feelings,
    though it does not work for everyone.
  body: US National Institutes of Health
  url: https://newsinhealth.nih.gov/2019/03/practicing-gratitude
  confirmed: http://chpgroup.com/evidence-in-ih/practicing-gratitude-and-health/
  questions:
    - How do I practise gratitude?
    - Does a gratitude journal work?
    - How can I be more positive?
    - How do I appreciate the good things more?

- id: mindfulness-seeking-help
  title: When to get professional help
  text: >-
    See a doctor or therapist if for two weeks or more you have struggled to sleep, eat normally, concentrate, get out
    of bed, enjoy things or manage daily tasks. Go too if milder problems do not ease with self-care. Talking therapy,
    in person or online, is one of the treatments on offer. With thoughts of death or self-harm, get help now.
  body: US National Institute of Mental Health
  url: https://www.nimh.nih.gov/health/publications/my-mental-health-do-i-need-help
  confirmed: https://issuu.com./hamiltoneastpl/docs/mental_health_resource_guide/s/12159319
  questions:
    - When should I see a therapist?
    - Do I need professional help for my anxiety?
    - How do I know if it is more than stress?
    - Should I talk to a doctor about my mental health?
