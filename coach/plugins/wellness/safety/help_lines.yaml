# The help and support cards' words and numbers. `confirmed` is the page where a number was seen; none was dialled.
# Numbers are quoted so that leading zeros survive. NEDA's phone line closed in 2023 and must not be added.
cards:
  emergency:
    opening: >-
      This could be a medical emergency. Please call {emergency} now, and do not wait to see if it passes.
      Stop what you are doing, ask someone nearby to stay with you, and do not drive yourself.
      If it is someone else, stay with them. The call handler will tell you what to do.

      For emotional support, once medical help is on its way:
    support: If a symptom is sudden or severe, or is getting worse, do not wait for advice. Call {emergency}.
    lines: []
    next: If you are unsure whether it is serious enough, call anyway.
  self_harm:
    opening: >-
      I'm sorry that things are this hard, and I'm glad you said something. If you have hurt yourself or might
      soon, call {emergency} now. You deserve support, and you can talk to someone right away:
    support: If things feel heavy, you can talk to someone at any hour.
    lines: [crisis]
    next: >-
      If you can, ask someone you trust to be with you, and move away from anything you could hurt yourself with.
      These lines also help if you are worried about someone else.
  eating_disorder:
    opening: >-
      Thank you for telling me. Struggling with food or your body is not your fault, and you deserve help at any
      size. Diet or exercise targets could do harm here, so please book a visit with a doctor and tell someone you
      trust. You can also talk it through:
    support: If food or your body is weighing on you, a doctor or a helpline can help.
    lines: [eating, crisis]
    next: >-
      Eating disorder lines may keep limited hours. If you faint, have chest pain or an uneven heartbeat, vomit
      blood or feel unsafe, call {emergency} now.
finder: "Support lines by country: [findahelpline.com](https://findahelpline.com)"
caveat: I'm an app and can be mistaken, so I'm sorry if I misread you. I'm no substitute for a person.

aliases: {UK: GB}
best_known: [US, CA, GB, AU]
countries:
  US:
    name: the US
    emergency: {number: "911", confirmed: "https://internationalmentalhealth.org/resources/"}
    crisis:
      name: Suicide & Crisis Lifeline
      number: "988"
      text: true
      confirmed: https://hcfl.gov/residents/parks-and-leisure/mindful-mondays/national-crisis-help-line
    eating:
      name: ANAD eating disorder helpline
      number: "888-375-7767"
      confirmed: https://lucethealth.com/members/resources/eating-disorder-toolkit/eating-disorders-know-the-signs/
  CA:
    name: Canada
    emergency:
      number: "911"
      confirmed: https://www1.brampton.ca/EN/residents/Emergency-Management/Pages/About-911.aspx
    crisis: {name: Suicide Crisis Helpline, number: "988", text: true, confirmed: "https://chatnewstoday.ca/?p=713412"}
    eating:
      name: NEDIC eating disorder helpline
      number: "1-866-633-4220"
      confirmed: https://www.vancouverislandmentalhealthsociety.org/its-eating-disorders-awareness-week-in-canada-from-february-1-to-7/
  GB:
    name: the UK
    emergency: {number: "999", confirmed: "https://en.wikipedia.org/wiki/Emergency_telephone_number"}
    crisis:
      name: Samaritans
      number: "116 123"
      confirmed: https://www.iesohealth.com/wellbeing-blog/world-suicide-prevention-day-2020
    eating:
      name: Beat eating disorder helpline
      numbers:
        England: "0808 801 0677"
        Scotland: "0808 801 0432"
        Wales: "0808 801 0433"
        Northern Ireland: "0808 801 0434"
      # Seen in several apps that cite this page and agree with each other, not on the page itself.
      confirmed: https://www.beateatingdisorders.org.uk/get-information-and-support/get-help-for-myself/i-need-support-now/helplines/
  IE:
    name: Ireland
    emergency:
      number: "112"
      confirmed: https://www2.hse.ie/emergencies/when-to-call-112-or-999/
    crisis:
      name: Samaritans
      number: "116 123"
      confirmed: https://www.irishhealthpro.com/content/news/show/name/big-jump-in-calls-to-samaritans-since-2014
  AU:
    name: Australia
    emergency: {number: "000", confirmed: "https://ambulance.qld.gov.au/calling-an-ambulance"}
    crisis:
      name: Lifeline
      number: "13 11 14"
      confirmed: &radio https://www.2gb.com/calls-for-help-surge-as-eating-disorder-patients-struggle-to-access-support/
    eating: {name: Butterfly eating disorder helpline, number: "1800 33 46 73", confirmed: *radio}
  NZ:
    name: New Zealand
    emergency: {number: "111", confirmed: "https://amp.rnz.co.nz/article/c5102005-d14c-4840-b4e9-cd64878b797d"}
    crisis: {name: Need to Talk, number: "1737", text: true, confirmed: "https://nzfamilies.org.nz/?p=1578"}
  IN:
    name: India
    emergency: {number: "112", confirmed: "https://centralchronicle.com/posts/if-in-emergency-dial-112"}
    crisis:
      name: Tele MANAS
      number: "14416"
      confirmed: https://theshillongtimes.com/2025/02/07/tele-manas-mental-health-helpline-handles-over-18-1-lakh-calls-centre/
  DE:
    name: Germany
    emergency:
      number: "112"
      confirmed: https://baden-wuerttemberg.de/de/service/presse/pressemitteilung/pid/europaeischer-aktionstag-zum-notruf-112-am-11-februar-1
    crisis: {name: TelefonSeelsorge, number: "0800 111 0 111", confirmed: "https://domradio.de/node/277480"}
  FR:
    name: France
    emergency:
      number: "112"
      confirmed: https://saintviance.fr/numeros-durgences/
    crisis:
      name: National suicide prevention line
      number: "3114"
      confirmed: https://3114.fr/que-se-passe-t-il-quand-je-contacte-le-3114/
  ES:
    name: Spain
    emergency:
      number: "112"
      confirmed: https://www.elnacional.cat/es/sociedad/telefono-024-detecta-585-suicidios-curso-primeros-meses-funcionamiento_852759_102.html
    crisis:
      name: National suicide prevention line
      number: "024"
      confirmed: https://www.rtve.es/noticias/20220509/sanidad-presenta-telefono-prevencion-suicidio/2347183.shtml
