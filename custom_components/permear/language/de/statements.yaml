# The English file explains the form.

verb_endings: t
plural_endings: kinder, eltern, zwillinge, nachbarn, katzen, hunde, tonnen, pflanzen, blumen, batterien, tabletten
inflections: e, en, er, es, em, n, s
spelled_out: {}
definite: {einen: der, eine: die, ein: das, den: der, unseren: unser, meinen: mein}
settled: {}
forms:
  owner: "{pronoun} ({name})"
  day: "am {first}"
  morning: "am Morgen des {first}"
  afternoon: "am Nachmittag des {first}"
  evening: "am Abend des {first}"
  week: "zwischen dem {first} und dem {last}"
  weekend: "zwischen dem {first} und dem {last}"
  month: "im {month} {year}"
  year: "im Jahr {year}"

periods:
  day: {0: "heute, heut", 1: morgen, 2: übermorgen, -1: gestern, -2: vorgestern, 7: heute in einer Woche}
  morning: {0: heute (Morgen|früh|Vormittag), 1: morgen (früh|Vormittag), -1: gestern (Morgen|früh|Vormittag)}
  afternoon: {0: heute Nachmittag, 1: morgen Nachmittag, -1: gestern Nachmittag}
  evening: {0: heute (Abend|Nacht), 1: morgen (Abend|Nacht), -1: "gestern (Abend|Nacht), letzte Nacht"}
  week: {0: "diese Woche, in dieser Woche", 1: "(nächste|kommende|nächster) Woche", 2: übernächste Woche,
    -1: (letzte|vorige|vergangene) Woche}
  weekend: {0: "dieses Wochenende, (an diesem|am kommenden|kommendes) Wochenende", 1: nächstes Wochenende,
    -1: letztes Wochenende}
  month: {0: "diesen Monat, in diesem Monat", 1: "(nächsten|kommenden) Monat, im nächsten Monat", -1: letzten Monat}
  year: {0: "dieses Jahr, in diesem Jahr", 1: nächstes Jahr, -1: letztes Jahr}

words:
  determiner: der, die, das, den, dem, des, ein, eine, einen, einem, einer, mein, meine, meinen, meinem, meiner, unser,
    unsere, unseren, unserem, unserer, sein, seine, seinen, seinem, seiner, ihr, ihre, ihren, ihrem, ihrer, diese, dieser,
    dieses, diesen, diesem
  indefinite: ein, eine, einen, es
  preposition: in, im, ins, an, am, ans, auf, um, bei, beim, zu, zum, zur, für, mit, von, vom, bis, seit, ab, gegen,
    unter, unterm, über, hinter, neben, vor, nach, ohne, zwischen, wegen
  place: in, im, ins, an, am, auf, bei, beim, unter, unterm, über, hinter, hinterm, neben, vor, oben, unten,
    nach
  with: ""
  of: von, vom, des
  belongs_to: von, vom, für, aus
  joint: und, aber, sondern, oder, weil, wenn, falls, denn, dass, damit, wo
  copula: ist, is, sind, bin, war, waren, wird, werden, lautet, beträgt, soll, sollen, muss, müssen, darf, dürfen, kann
  light: kommt, kommen, rauskommt, raus, liegt, liegen, steht, stehen, hängt, hängen, befindet sich, befindet, gelegt, getan, gestellt, gehängt,
    versteckt, aufbewahrt, verschoben, verlegt, geändert, gewechselt, wurde, worden, (hat|haben) sich,
    umgeräumt, geräumt, umgestellt, gezogen, (habe|hab) ich, haben wir
  past: war, waren, hatte, hatten, gekauft, gewartet, getauscht, ausgetauscht, gereinigt, repariert, bezahlt, eingebaut,
    letzte, letzten, letztes
  verb: hat, haben, habe, hab, geht, gehe, gehen, kommt, kommen, komme, braucht, brauchen, mag, mögen, isst, essen, frisst,
    trinkt, trinke, arbeitet, arbeite, spielt, spielen, schläft, schlafe, wohnt, wohnen, fährt, fahre, fahren, bekommt,
    kriegt, nimmt, nehme, beginnt, fängt, stehe, läuft, rauskommt, abgeholt, geleert, gibt, will, hält, macht
  naming: heißt, heißen, namens, Name ist
  adverb: immer, meistens, meist, normalerweise, gewöhnlich, oft, nur, noch, eigentlich, doch, wieder, schon, ja, übrigens,
    bitte, mal, tatsächlich, dann, erst
  not: nicht, nie, niemals, kein, keine, keinen, nicht mehr, nicht länger

  speaker: ich, wir
  he: er, ihn, ihm, sein, seine, seinen, seinem, seiner, der
  she: sie, ihr, ihre, ihren, ihrem, ihrer, die
  it: es, das, er, ihn, sie, der, die, dafür, davon
  they: sie, ihnen, ihr, ihre, ihren, ihrem, ihrer, die
  there: dort, da drin
  owner: sein, seine, seinen, seinem, seiner, ihr, ihre, ihren, ihrem, ihrer
  inflected: ihn, ihm, ihnen, dafür, davon
  dummy: es (gibt|regnet|schneit|friert|dauert|zieht), (gibt|dauert|zieht|regnet) es, (mag|mögen|habe|hab|haben|will) es,
    es (ist|wird) [immer|zu|sehr] (kalt|warm|heiß|dunkel|feucht|laut|spät|normal|wichtig), es (im|in|bei|abends|morgens|nachts),
    (ist|wird) es [immer|zu|sehr] (kalt|warm|heiß|dunkel|feucht|laut), sein (soll|muss|darf|kann),
    (soll|sollen|muss|müssen|darf|sind|hat|ist|wird) es
  implies_it: ""
  male: der, mein, unser, einen, unseren, meinen
  female: die, meine, unsere, eine
  being: Sohn, Tochter, Vater, Papa, Mutter, Mama, Mann, Frau, Bruder, Schwester, Onkel, Tante, Oma, Opa, Neffe, Nichte,
    Freund, Freundin, Kinder, Vermieter, Vermieterin, Herr, Dr, Arzt, Ärztin, Hausarzt, Hausärztin, Zahnarzt, Tierarzt,
    Tierärztin, Lehrer, Lehrerin, Babysitter, Babysitterin, Klempner, Elektriker, Gärtner, Handwerker, Kater, Hündin,
    Welpe, Kaninchen, Hamster, Pferd
  single: Passwort, Kennwort, Code, PIN, Name, Nummer, Telefonnummer, Adresse, Lieblingsfarbe, Lieblingsessen, Modell,
    Größe, Schuhgröße, Marke, Farbe, Anbieter

  also: auch, außerdem, zusätzlich, noch (ein|eine|einen), zweite, zweiter, zweiten, ebenfalls, weitere, weiterer
  former: alte, alter, altes, alten, frühere, früherer, früheres, ehemalige, ehemaliger, Ex
  again: wieder, nochmal, noch (mal|einmal), erneut
  several: geschlossen, geöffnet, offen, frei, weg, Ruhetag
  news: jetzt, nun, inzwischen, mittlerweile, neuerdings, ab (jetzt|sofort), künftig, in Zukunft, von jetzt an, nicht mehr,
    nicht länger, stattdessen, verschoben, verlegt, geändert, gewechselt, neue, neuer, neues, umgezogen, seit (Kurzem|Neuestem),
    umgeräumt, umgestellt, gezogen
  amends: nein, nee, ne, nö, eigentlich, sorry, Entschuldigung, ups, warte, Moment, halt, stopp, doch, ach (nein|nee),
    Quatsch, Blödsinn, Unsinn, aber, beziehungsweise, oder nein,
    äh, ähm, hm, Tippfehler, [oder] (lieber|besser)
  corrects: "(meinte|meine) ich, [ich] (habe|hab) (nachgesehen|nachgeschaut|nachgemessen), richtig ist,
    da (habe|hab) ich mich (geirrt|vertan), [kleine|kurze] (Korrektur|Änderung|Berichtigung|Planänderung), [kleines|kurzes] Update, ich (meine|meinte),
    meinte, mein Fehler, [ich] (habe|hab) mich (geirrt|vertan|versprochen), [das] stimmt [so] nicht [mehr],
    [das] (ist|war) falsch, [das] hat sich geändert, streich das, mach (daraus|draus),
    (korrigiere|korrigier|ändere|änder) das [bitte] [auf|in|zu],
    [das] stimmt (gar|doch|ja) nicht, falsch"
  instead: statt, anstatt, anstelle
  change: ändere, änder, korrigiere, korrigier, ersetze, ersetz, aktualisiere, verschiebe, verschieb
  into: auf, zu, in, durch
  from: von, vom

  this_day: diesen, nächsten, kommenden, (an diesem|am nächsten|am kommenden)
  last_day: letzten, vergangenen, vorigen, am (letzten|vergangenen)
  ago: vor
  ahead: in
  bare_day: bis, ab, seit, für, von
  plan: kommt, kommen, besucht, Besuch, bleibt, bleiben, wird, werden, Termin, verreist, weg, Urlaub, Lieferung, geliefert,
    Feier, Party, fliegt, fliegen, fährt, fahren, geschlossen, übernachtet
  lasts: Geburtstag, Hochzeitstag, Jahrestag, geboren, jeden, jede, jedes, immer, beginnt, fängt, ab, seit, läuft, abläuft,
    fällig, endet, Garantie, gültig, zieht

  vouches: war (nur|bloß) ich, ja, jo, jap, erwartet, ok, okay, in Ordnung, normal, keine Sorge, alles gut, passt, kein Problem, weiß ich,
    (ist|war|sind|waren|bin) [nur|bloß] (ich|wir|mein|meine|unser|unsere|der|die)
  once: einmalig, Ausnahme, ausnahmsweise, einmal, vergessen, aus Versehen, nicht wieder vor, nicht mehr vor,
    nur (heute|gestern|diesmal)
  alarmed: nicht (ich|wir|erwartet|normal|sicher), (ich|wir) nicht, unerwartet, keine Ahnung, weiß nicht, niemand, keiner,
    Polizei, Einbrecher, Fremder, Angst, komisch, seltsam, wer, vielleicht, hoffentlich
  recurs: jeden, jede, immer, oft, öfter, meistens, regelmäßig, manchmal, Schicht, Nachtschicht, Spätschicht,
    Frühschicht, Nachtdienst, wieder, ab jetzt, zurzeit, arbeitet, arbeite, kommt, komme, geht, bis
