# Templates are in hassil's syntax, one a line, and the first intent of a group that makes sense wins.
# Case, accents, apostrophes and punctuation count for nothing. Two slots need a word between them.
decimal_mark: "."
# The language whose rules in Unicode's CLDR spell the numbers. `numbers` adds to them.
numbers_as_in: en
numbers: {a: 1, an: 1, acoupleof: 2, hundred: 100, ahundred: 100, athousand: 1000}

rules:
  tell: (tell|alert|notify|warn|remind|message) (me|us)|let (me|us) know
  telling: (telling|alerting|notifying|warning|reminding|messaging|bothering|nagging|bugging) (me|us)
  whom: me|us [all|both]|(all|both) of us|everyone|everybody|the [whole] (household|house|family)
  warn: (alert|notify|warn|message|ping|text) <whom>|wake [up] <whom> [up]|send <whom> (a message|an alert|a notification)|(I want|I'd like|I would like) to be (told|notified|alerted|warned)
  dont: don't|do not|never
  more: any more|anymore|again|so much|so often
  alerts: alerts|notifications|messages|warnings
  is: is|are
  gets: gets|get|is being|becomes|is ever|has been|is left|are left|stays|stay|remains
  goes: "[ever] (goes|go|gets|get|rises|climbs|drops|falls|dips|sinks|stays|reads|is ever) [up|down]"
  above: above|over|past|higher than|more than|warmer than|hotter than|greater than
  below: below|under|lower than|less than|colder than
  active: open|opened|on|unlocked|running|playing|pressed|rung|triggered|home|at home|turned on|switched on|active
  inactive: closed|shut|off|locked|away|out|turned off|switched off|not home|not on|not running|not open
  normal: "[perfectly|quite|totally] (normal|usual|typical|fine|ok|okay|expected)"
  odd: unusual|normal|usual|typical|strange|odd|abnormal|high|low|too high|too low
  matters: matters|matter|counts|count
  if: when|if|while|as long as
  we: we're|we are|we'll be|we will be
  nobody: nobody|no one|noone
  remember: remember|note|keep in mind|bear in mind|make a note|take note|don't forget|do not forget
  thing: it|this|that|(the|this|that) {name}
  snooze: snooze [{name}]
  remind: (remind|tell|ask) me [again] [(about|of) {name}] [again]
  morning: "[the] morning|tomorrow [morning]"
  privately: privately|in private|(just|only) for me|for me only|between us

groups:
  question:
    rules: |-
      (list|show|tell) [me] [all] [of] [my|the|your|our] [active|current] rules
      (what|which) rules (are there|do (you|I|we) have|are (active|set|in force)|have (I|we) (set|made|given you))
      what are (my|your|our|the) [active|current] rules
      what are you (watching|ignoring) [for]
      [my] rules
    recall: |-
      what (do you (know|remember)|have you (remembered|stored|learned)|(did I tell|have I told) you) [about {text}]
      (tell|show) me (what|everything) you (know|remember) [about {text}]
    why: |-
      why [that|this]
      why (did|didn't|do|don't|did not|do not) you [not] (<tell>|report|mention|say anything) [about] {name}
      why (did|didn't) you [not] (<tell>|send that|send me that)
      why (are|aren't) you [not] <telling> [about] {name}
      why (was|wasn't) I [not] (told|alerted|notified|warned) [about {name}]
      why (did|didn't) I [not] get (a|an|any|that|this) (alert|message|notification|warning) [(about|for) {name}]
      why (was there no|no) (alert|message|notification|warning) [(about|for) {name}]
    usual: |-
      is {value} <odd> (for|in|on|at) {name}
      is it <odd> for {name} to (be|read) [at] {value}
      (what is|what's) (usual|normal|typical) (for|in) {name}
      (what is|what's) the (usual|normal|typical) (range|value|reading|level) (for|of|in) {name}

  reply:
    undo: |-
      undo [that|this|it|(the|my) last (rule|change|one|thing)]
      (take that back|I take that back|cancel that rule|remove that rule|delete that rule)
    forget: |-
      (scratch that|forget (that|this|what I just said)|(delete|erase) what I just said)
    share: |-
      share [that|this|it] [with (everyone|everybody|the [whole] (household|house|family))]
      (everyone|everybody|anyone|the others) (can|may) (know|hear) [that|this|it]
      [yes] [that's|that is|it's|this is] (for (everyone|everybody|the [whole] (household|family))|not (a secret|private))
    hush: |-
      [make (that|this|it)] private
      (keep|make) (that|this|it) (private|secret|to yourself|between us)
      (that's|that is|that was|this is) (private|a secret|between us|just for me)
      <dont> tell (anyone|anybody) [that|about (that|it|this)]
    mute: |-
      [that's|that is|this is|it's] (irrelevant|not relevant|not useful)
      not (this|that) again
    useful: |-
      [that's|that is|that was|this is|this was] [very|really] useful

  # An intent whose name starts with `casual_` has words that are said in ordinary conversation too.
  problem:
    take: |-
      [yes] (I'm|I am|we're|we are) [already] (on|onto|handling|dealing with|looking into|taking care of|seeing to) <thing> [now]
      [yes] (I'll|I will|we'll|we will|let me) (handle|take care of|deal with|see to|look into|sort out|fix) <thing> [now]
      (acknowledge|acknowledged|ack) [{name}]
      (on it|leave <thing> (to|with) me)
    casual_take: |-
      [yes] [I|I've|I have] got (it|this)
      (understood|roger [that]|will do|[I'm|I am] on my way|(I'll|I will) (check|take|do) it|(I'll|I will) (have|take) a look)
    morning: |-
      <snooze> (until|till) <morning>
    casual_morning: |-
      <remind> (in the morning|tomorrow [morning]) [about {name}]
      [not] (until|till) <morning>
    snooze: |-
      <snooze> (for [another] {time}|(until|till) {end})
      snooze [it] {time}
      <snooze> [for (now|a while|a bit)]
    casual_snooze: |-
      <remind> (later|in {time}|at {end}) [about {name}]
      (later|not now|(until|till) {end}|for [another] {time})
    casual_normal: |-
      [yes|no] (that's|that is|this is|it's|it is|that was) [perfectly|quite|totally] normal [(for|in) {name}]

  removal:
    guests_left: |-
      [the|our|my] (guests|visitors) [have|are] [all|just] (left|gone) [home|now]
      (no more guests|we no longer have guests|(end|stop|cancel) guest mode)
    back: |-
      (we're|we are) (back [home]|home again) [now|again|from (holiday|vacation|our trip)]
      (end|stop|cancel) (away|holiday|vacation) mode
    remove: |-
      (remove|delete|cancel|drop|clear|forget) [all] [the|my|our] (rule|rules) (about|for|on) {name}
      (remove|delete|cancel|drop|clear|forget) (the|my|our) {name} (rule|rules)
    resume: |-
      (<tell>|start <telling>) about {name} again
      (stop ignoring|unmute) {name}
      <dont> ignore {name} (any more|anymore)
    unwatch: |-
      stop watching {name}
      (stop <telling>|<dont> <tell>) (if|when|whenever) {event} [any more|anymore]

  memory:
    forget: |-
      forget [that|about|(what|everything) (I said|I told you|you know) about|the fact that] {text}
      (delete|erase|remove) (the (fact|memory) (that|about)|(what|everything) (I said|I told you|you know) about) {text}
    private: |-
      <remember> [this|that] <privately> [that] {text}
      (<privately>) <remember> [that|this] {text}
      keep (this|that|it) (private|to yourself|between us|secret) {text}
      {text} [and|but] keep (this|that|it) (private|to yourself|between us|secret)
      {text} [please] remember (that|this|it) <privately>
      <remember> [that] {text} [but|and] (keep (this|that|it) (private|to yourself|between us|secret)|privately|just for me|<dont> tell (anyone|anybody))
    shared: |-
      <remember> [this|that] for (everyone|everybody|the [whole] (household|house|family)) [that] {text}
      <remember> [that] {text} [and] ((everyone|everybody) (can|may) know [that|this|it]|share (that|this|it) [with everyone])
    remember: |-
      [I want you to] <remember> that {text}
      (for the record|for future reference) {text}
      {text} [please|so] (remember|note) (that|this|it)
      {text} keep (that|this) in mind
    remember_bare: |-
      remember [this] {text}

  rule:
    guests: |-
      (we|I) (have|have got|are having) (guests|visitors|a guest|a visitor|people) [over|staying|staying over|staying with us|here]
      (we've got|we're having) (guests|visitors) [over|staying]
      [the|our] (guests|visitors) are (here|staying [with us])
      guest mode
    away: |-
      <we> [going] (away|on holiday|on vacation|out of town|travelling|traveling)
      (away|holiday|vacation) mode
    condition: |-
      {name} (only <matters>|<matters> only|<is> only (important|relevant)|<is> (important|relevant) only) [<if> {state}]
      (only <tell> about {name}|<tell> about {name} only) [<if> {state}]
      I only (care|want to (know|hear)) about {name} [<if> {state}]
    less: |-
      (stop|quit) (<telling> (about|of|with)|reporting|mentioning) {name} [<more>]
      <dont> (<tell> about|bother (me|us) (about|with)|report|mention) {name} [<more>]
      (I|we) (don't|do not) (want|need) to (hear|know|be told) about {name} [<more>]
      (no more|fewer|stop [the|sending|sending me]|mute [the]) <alerts> (about|for|from) {name}
      (mute|silence|stop) {name} <alerts>
      tell (me|us) less about {name}
    ignore: |-
      ignore {name}
    alert: |-
      (<warn> (if|when|whenever|once|as soon as|every time|each time)|(<tell>|tell <whom>|let <whom> know) (whenever|as soon as|every time|each time|any time)) {event} [(while|when|and) {state}]
      (always <tell>|let <whom> know) when {event} [(while|when|and) {state}]
      always <tell> if {event} [(while|when|and) {state}]
      (if|when|whenever) {event} [then] [please] <warn>
    tell: |-
      (tell <whom>|I want to know) (when|once) {event} [(while|when|and) {state}]
      (if|when|whenever) {event} [then] [please] (tell <whom>|let <whom> know)
      (<tell>|tell <whom>|let <whom> know|I want to know) if {event} while {state}
    ask: |-
      (tell <whom>|let <whom> know|I want to know) if {event} [(when|and) {state}]
    baseline: |-
      {value} <is> [a] <normal> [value|reading|level|range] (for|in|on) {name}
      (it's|it is) <normal> for {name} to (be|read|show|sit) [at] {value}
      {name} (<is> (normally|usually) [at]|(normally|usually) (reads|shows|sits at|runs at|stays at)) {value}
      [the] normal [range|value|level] for {name} is {value}
      for {name} normal is {value}
    unimportant: |-
      {name} ((isn't|aren't|<is> not) [very|that|so] important|<is> (unimportant|[a] low priority)|(doesn't|does not|don't) matter) [to me|to us]
      (make {name}|give {name} [a]) low priority
    important: |-
      {name} (<is> [very|really] (important|critical|[a] (high|top) priority)|matters [a lot]) [to me|to us]
      (make {name}|give {name} [a]) (high|top) priority
      (mark|treat) {name} as important

  event:
    outside: |-
      {name} (<goes> (outside [of]|out of)|leaves) [the range [of]] {value}
    above: |-
      {name} (<goes> <above>|exceeds|passes) {value} [or [<goes>] <below> {limit}]
    below: |-
      {name} <goes> <below> {value} [or [<goes>] <above> {limit}]
    inactive: |-
      {name} [ever] (closes|close|shuts|locks|stops [running]|finishes|is done|is finished|(turns|switches|goes) off|leaves [home]|<gets> <inactive>)
      (someone|somebody|anyone|anybody) (closes|shuts|locks|turns off) {name}
    active: |-
      {name} [ever] (opens|unlocks|rings|starts [running]|(turns|switches|comes|goes) on|(comes|arrives) home|arrives|(detects|senses) (motion|movement)|<gets> <active>|<is> (opened|pressed|rung|triggered|(turned|switched) on))
      (someone|somebody|anyone|anybody) (opens|unlocks|rings|presses|turns on) {name}
    is_outside: |-
      {name} <is> (outside [of]|not between) {value}
    is_above: |-
      {name} <is> <above> {value} [or <below> {limit}]
    is_below: |-
      {name} <is> <below> {value} [or <above> {limit}]
    is_inactive: |-
      {name} (<is> [still] <inactive>|isn't (on|home|running|open))
    is_active: |-
      {name} (<is> [still] <active>|runs)

  clause:
    nobody_home: |-
      (<if>|and) ((<nobody> is|nobody's|no one's) [at] home|(we're|we are|everyone is|everyone's|everybody is) [all] (away|out|not [at] home)|the house is empty)
    someone_home: |-
      (<if>|and) (someone is|somebody is|someone's|we're|we are) [at] home
    night: |-
      (at night|overnight|(during|in) the night)
    day: |-
      (during|in) the (day|daytime)
    today: |-
      [for [the rest of]] today
      for the rest of the day
    tonight: |-
      [for] tonight
    this_week: |-
      (this|for (this|the|the rest of the)) (week|weekend)
    between: |-
      (between|from) {time} (and|to|until|till) {end}
    until: |-
      (until|till|til|through) {time}
    coming: |-
      for (the (next|coming)|another) {time}
    lasting: |-
      (after|[for] (more than|longer than)|for (over|at least)) {time}
    span: |-
      for {time}
    after: |-
      after {time}
    before: |-
      before {time}

words:
  clause_starts: when, if, while, as, and, at, overnight, during, in, for, today, tonight, this, between, from, until,
    till, til, through, after, before, more, longer
  greetings: hey, hi, ok, okay, oh, also, and, thanks, actually, by the way, permear, hey permear, ok permear
  polite: please, kindly, just, from now on, in future
  could_you: can you, could you, would you, will you
  thanks: please, thanks, thank you, from now on, in future
  question_starts: do you, did, does, is, are, was, what, what's, why, how, who, which, where, should
  articles: the, my, our, a, an
  pronouns: it, that, this, them, those, these, that one, this one
  not_in_names: if, when, whenever, while, until, till, unless, because, but, and, or, is, are, was, were, not, no longer,
    that, this, it, what, how, why, who, I, you, your, we, me, he, she, they, think, only, after, before, for, about,
    everything, anything, nothing, something, someone, anyone, nobody, all, tomorrow, yesterday, will, usually, never
  wake: wake
  us: us, everyone, everybody, household, house, family
  not_facts: to, when, how, what, where, who, why, me, the time, that time, about it, about that, I asked
  agreement: yes, yeah, yep, sure, ok, okay, do, yes do, yes forget it, that one
  nods: ok, okay, k, all right, alright, thanks, thank you, thx
  denial: no, nope, none, neither, none of them, never mind, cancel, keep it, no keep it
  number_marks: number, one
  and: and
  minus: minus, negative
  point: point
  below_zero: below zero
  about: about, around, roughly, approximately, a reading of, a value of
  from: between, from, anything between, anything from
  to: to, and, through
  degrees: °, º, degree, degrees
  celsius: C, ° C, º C, Celsius, degrees C, degrees Celsius
  fahrenheit: F, ° F, º F, Fahrenheit, degrees F, degrees Fahrenheit
  watts: watt, watts
  kilowatts: kilowatt, kilowatts
  percent: "%, percent, per cent"
  seconds: s, sec, secs, second, seconds
  minutes: min, mins, minute, minutes
  hours: h, hr, hrs, hour, hours
  days: day, days
  weeks: week, weeks
  months: month, months
  half_an_hour: half an hour, a half hour
  oclock: o'clock, h
  am: am, a m, in the morning
  pm: pm, p m, in the afternoon, in the evening
  at_night: at night, tonight
  midnight: midnight
  noon: noon, midday
  at: at
  today: today, tonight, end of today, end of the day
  tomorrow: tomorrow
  day_after_tomorrow: day after tomorrow
  day_parts: morning, afternoon, evening, night
  next: next
  weekdays: Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday
  weekday_tails: inclusive
  weekend: weekend, end of the week
  month_names: January, February, March, April, May, June, July, August, September, October, November, December
  date_marks: the, this, of, st, nd, rd, th
