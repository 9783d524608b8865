# The words by which a statement is taken apart, so that it can be dated, made to stand alone and held against an
# older one. Entries are written as in `parts.yaml`, and `chat/understanding/statements/` reads them.
# A gap is safe: PERMEAR then asks, or keeps both statements.

# What an unlisted verb, and the last word of a plural, may end in.
verb_endings: s, ed
plural_endings: s, children, people
# Two words that differ only in these endings name the same thing.
inflections: s, es, y, ies, e, ed, ing
# What is left of a contraction once its pronoun is a name.
spelled_out: {he's: is, hes: is, she's: is, shes: is, it's: is, that's: is, thats: is, they're: are, theyre: are,
  he's got: has, she's got: has, it's got: has, they've: have, he'll: will, she'll: will, it'll: will, they'll: will,
  its a: is a, its in: is in, its on: is on, its under: is under}
# "A dog" is "the dog" the second time.
definite: {a: the, an: the}
# What has moved "to" a place is "in" it.
settled: {to: in, into: in, onto: "on"}
forms:
  owner: "{name}'s"
  day: "on {first}"
  morning: "on the morning of {first}"
  afternoon: "on the afternoon of {first}"
  evening: "on the evening of {first}"
  week: "between {first} and {last}"
  weekend: "between {first} and {last}"
  month: "in {month} {year}"
  year: "in {year}"

# How many such periods from now.
periods:
  day: {0: today, 1: "tomorrow, tmrw, tmr", 2: "[the] day after tomorrow", -1: yesterday,
    7: a week (today|from today|from now), 14: two weeks (today|from today|from now), -2: "[the] day before yesterday"}
  morning: {0: this morning, 1: tomorrow morning, -1: yesterday morning}
  afternoon: {0: this afternoon, 1: tomorrow afternoon, -1: yesterday afternoon}
  evening: {0: "tonight, this evening", 1: tomorrow (evening|night), -1: "last night, yesterday evening"}
  week: {0: "this week, [the] rest of (the|this) week", 1: next week, 2: the week after next, -1: last week}
  weekend: {0: "this [coming] weekend", 1: next weekend, -1: last weekend}
  month: {0: "this month, the rest of the month", 1: next month, -1: last month}
  year: {0: this year, 1: next year, -1: last year}

words:
  # Grammar
  determiner: the, a, an, my, our, your, his, her, its, their, this, that, these, those, some, another
  indefinite: a, an, some, another, there, there's, theres
  preposition: in, on, at, to, for, with, by, from, until, till, since, about, around, into, onto, under, over, behind,
    before, after, against, without, between
  place: in, on, at, under, underneath, beneath, below, behind, beside, next to, near, by, above, inside, outside, with,
    on top of, in front of, upstairs, downstairs
  # Of those, the ones that give a place only before a person.
  with: with
  of: of
  # After a noun, these lead to a day or a figure that says which one is meant: "the receipts for 2024".
  belongs_to: of, for, from
  joint: and, but, or, so, because, if, when, whenever, while, unless, which, who, where
  copula: is, are, am, was, were, isn't, aren't, wasn't, isnt, arent, it's, that's, thats, he's, hes, she's, shes,
    they're, theyre, I'm, im, we're, there's, theres, will, be, been, has been, have been, do, does, don't, doesn't, dont,
    doesnt, should, must, can, can't, won't
  # Verbs that say no more than where or when something is.
  light: lives, keep, keeps, kept, put, left, stored, store, hidden, hide, hid, located, hangs, hanging, sits, belongs,
    (has|have|I've|we've) (moved|changed|switched|put), moved, changed, switched, rescheduled, postponed, pushed back
  past: was, were, had, did, got, came, went, bought, paid, made, took, started, replaced, serviced, installed, cleaned,
    fixed, changed the, ago, last
  verb: has, have, had, go, goes, went, come, comes, came, get, gets, got, take, takes, need, needs, like, likes, love,
    loves, hate, hates, prefer, prefers, want, wants, use, uses, eat, eats, drink, drinks, work, works, play, plays,
    sleep, sleeps, start, starts, finish, finishes, leave, leaves, arrive, arrives, run, runs, live, drive, drives,
    visit, visits, stay, stays, cost, costs, bought, opens, closes, expires, due
  naming: called, named, name is, name's, goes by
  adverb: usually, always, normally, generally, typically, often, mostly, really, just, only, still, actually, again,
    definitely, already, basically, in fact, please, though, then
  not: not, never, no, isn't, aren't, wasn't, don't, doesn't, isnt, arent, dont, doesnt, can't, won't, no longer

  # Pronouns
  speaker: I, we, I'm, im, I've, we're, we've, I'll, we'll
  he: he, he's, hes, he'll, him, his
  she: she, she's, shes, she'll, her
  it: it, it's, its, it'll, that, that's, thats, this
  they: they, they're, theyre, they've, they'll, them, their
  there: there
  owner: his, her, its, their
  # Pronouns that no name can simply replace. It is put beside them.
  inflected: ""
  # Where a pronoun stands for nothing.
  dummy: there (is|are|was|were|will|must|should|has|have|isn't|aren't), it (rains|snows|freezes|seems|turns out),
    (it's|its|it is|it gets|it can get) [too|very|always|really] (cold|warm|hot|dark|chilly|humid|damp|noisy|late|time),
    (it's|its|it is) (normal|ok|okay|fine|important|best|better|hard|easy|safe|usual) (to|for|that|if|when),
    (like|likes|love|loves|prefer|prefers|want|wants|hate|hates|find|finds) it, make (it|that), this (house|home|flat)
  # Verbs that can do without their pronoun.
  implies_it: ""
  male: son, father, dad, daddy, husband, brother, uncle, grandpa, grandad, grandfather, grandson, nephew, boyfriend,
    boy, man, Mr, postman, handyman, landlord
  female: daughter, mother, mum, mom, mummy, wife, sister, aunt, auntie, grandma, granny, gran, nan, grandmother,
    granddaughter, niece, girlfriend, girl, woman, lady, Mrs, Ms, Miss, landlady
  being: son, daughter, father, dad, mother, mum, mom, husband, wife, brother, sister, uncle, aunt, grandma, grandpa,
    granny, gran, nan, nephew, niece, cousin, friend, boyfriend, girlfriend, kid, kids, twins, lodger, flatmate, roommate,
    tenant, landlord, landlady, boss, colleague, Mr, Mrs, Ms, Dr, doctor, GP, dentist, nurse, carer, vet, teacher, tutor,
    coach, nanny, babysitter, au pair, plumber, electrician, gardener, builder, engineer, mechanic, handyman, postman,
    walker, sitter, housekeeper, puppy, kitten, rabbit, hamster, guinea pig, parrot, budgie, horse, pony, tortoise
  # Of these there is one at a time.
  single: password, passcode, passphrase, code, PIN, combination, name, number, address, email, favourite, favorite,
    model, size, brand, colour, color, provider, supplier, username

  # Corrections
  also: also, too, either, as well, another, second, additionally, in addition, plus, spare one
  former: old, former, previous, ex
  again: again, once more
  # What can be so on several days.
  several: closed, shut, open, away, off, free, busy, available
  news: now, these days, nowadays, lately, from now on, going forward, anymore, any more, any longer, no longer, instead,
    moved, changed, switched, rescheduled, postponed, pushed back, new, after all, currently, stopped, has become,
    (I've|I have|we've|we have) put, gone (up|down)
  amends: no, nope, nah, actually, sorry, oops, whoops, wait, hang on, hold on, rather, or rather, in fact, turns out,
    it turns out, but, no wait,
    typo, hmm, er, erm, better, or better
  corrects: "[a] [small|quick|slight|little|minor] (correction|update|change of plan|change of plans),
    (small|quick|slight|little) change, I (mean|meant), I meant to say, my (mistake|bad), I was wrong, I misspoke,
    I (misread|misheard|mistyped|mixed up) [it|that], what am I (saying|talking about), I (got|was) (confused|mixed up),
    I got (it|that) wrong, (scratch|strike|scrap) that, (make|better make|let's make) (that|it), (that's|thats|that is)
    (wrong|not right|incorrect|outdated|out of date|not true), (that's|thats|that has|things have|plans have) changed,
    (correct|fix|update|change|amend|edit) (that|it|this) [to], (it|that) should (be|say), should be, wrong,
    on second (thought|thoughts), let me correct that, tell a lie, let's say, I [just|have|have just] checked [and],
    wrong (number|day|date|time|name|place|one)"
  instead: instead of, rather than
  change: change, update, correct, edit, amend, replace, swap, move
  into: to, with, into, so [that] it (says|reads), to (say|read),
    for
  from: from

  # Dates
  this_day: this, next, this coming
  last_day: last
  ago: ago
  ahead: in
  # After these, a date needs no "on".
  bare_day: until, till, til, by, from, since, before, after, for, of, starting
  plan: comes, coming, come, visits, visiting, staying, stays, arrives, arriving, will, going to, appointment, away,
    delivery, delivered, meeting, party, dinner, flight, flying, leaving, leaves, closed, booked, holiday, off
  # What begins, falls due or comes round is worth knowing afterwards.
  lasts: birthday, anniversary, born, turns, every, always, each, starts, starting, begins, from now, as of, since,
    expires, expired, due, renews, renewal, runs out, ends, moves in, moving in, warranty, guarantee, valid,
    from (today|tomorrow|next|this)

  # Answers to "was that expected?"
  vouches: yes, yeah, yep, yup, expected, fine, ok, okay, normal, no worries, don't worry, dont worry, all good,
    nothing to worry about, (that's|thats|that is|that was|that'll be|it's|its|it is|it was|that would be) [just|only]
    (me|us|my|our|the), just (me|us|my|our|the), (I|we) know, no problem
  once: once, one off, one time, won't happen again, wont happen again, not happen again, exception, forgot, by accident,
    just (tonight|today|last night), only (tonight|today|last night)
  alarmed: not (me|us|expected|sure|normal|ok), wasn't (me|us|expected), wasnt (me|us|expected), unexpected, no idea,
    don't know, dont know, nobody, no one, police, burglar, intruder, stranger, scared, worried, weird, strange, who,
    shouldn't, maybe, might, probably, hope
  recurs: every, always, often, usually, regularly, sometimes, most, nights, shift, shifts, for a while, again,
    from now on, these days, works, comes, gets, leaves, walks, until
