# The English file explains the form.

verb_endings: ou, am
plural_endings: s
inflections: s, es, l, is, m, ns, ao, oes, aes
spelled_out: {}
definite: {um: o, uma: a}
settled: {pra: na, pro: no, para: em}
forms:
  owner: "de {bare}"
  day: "em {first}"
  morning: "na manhã de {first}"
  afternoon: "na tarde de {first}"
  evening: "na noite de {first}"
  week: "entre {first} e {last}"
  weekend: "entre {first} e {last}"
  month: "em {month} de {year}"
  year: "em {year}"

periods:
  day: {0: "hoje, hj", 1: amanhã, 2: depois de amanhã, -1: ontem, -2: anteontem}
  morning: {0: (esta|essa|nesta|nessa) manhã}
  afternoon: {0: (esta|essa|nesta|nessa) tarde}
  evening: {0: (esta|essa|nesta|nessa) noite}
  week: {0: (esta|essa|nesta|nessa) semana, 1: "[na] semana que vem, [na] próxima semana", -1: "[na] semana passada"}
  weekend: {0: (este|esse|neste|nesse) (fim|final) de semana, 1: "[no] próximo (fim|final) de semana"}
  month: {0: (este|esse|neste|nesse) mês, 1: "[no] mês que vem, [no] próximo mês", -1: "[no] mês passado"}
  year: {0: (este|esse|neste|nesse) ano, 1: "[no] ano que vem, [no] próximo ano", -1: "[no] ano passado"}

words:
  determiner: o, a, os, as, um, uma, meu, minha, meus, minhas, nosso, nossa, nossos, nossas, seu, sua, esse, essa, este,
    aquele, aquela, outro, outra
  indefinite: um, uma, outro, outra, tem, há
  preposition: em, no, na, nos, nas, de, do, da, dos, das, pra, para, pro, com, por, pelo, pela, até, desde, às, ao, sem,
    entre, sobre, embaixo, debaixo, atrás, dentro
  place: em, no, na, nos, nas, com, embaixo, debaixo, atrás, dentro, em cima, ao lado, do lado, perto, sobre, sob
  with: com
  of: de, do, da, dos, das
  belongs_to: de, do, da, dos, das, pra, para
  joint: mas, ou, porque, quando, que, pois, onde, e sim
  copula: é, são, está, estão, tá, tão, era, foi, sou, estou, tô, ser, vai ser, será, pode, deve
  light: fica, ficam, ficou, guardado, guardada, guardo, guardei, coloquei, botei, pus, deixei, mudou, mudei, mudamos,
    passou, passou a ser, trocou, troquei, remarcou, remarcado, remarcada, adiado, adiada,
    passei, passamos, levei, trocamos
  past: foi, foram, era, estava, comprei, compramos, trocamos, paguei, limpei, instalamos, passado, passada
  verb: tem, têm, tenho, temos, vem, vêm, vai, vão, vou, vamos, passa, sai, chega, come, toma, tomo, gosta, gosto, adora,
    odeia, prefere, prefiro, precisa, usa, mora, moro, trabalha, trabalho, dorme, durmo, deito, acorda, acordo, faz, faço,
    joga, estuda, começa, termina, vence, abre, fecha, custa, leva, busca, cobra, atende, janta, jantamos
  naming: se chama, chama, chamado, chamada, nome é
  adverb: sempre, geralmente, normalmente, costuma, costumo, só, mais, ainda, já, mesmo, na verdade, de novo, viu, tá bom, né, então
  not: não, nunca, nem, não mais

  speaker: eu, nós, a gente
  he: ele, dele, nele
  she: ela, dela, nela
  it: ele, ela, isso, dele, dela, nele, nela, disso
  they: eles, elas, deles, delas
  there: lá, ali
  owner: dele, dela, deles, delas, disso
  inflected: nele, nela
  dummy: é (normal|importante|melhor|preciso|bom|pra|para|proibido), fica (frio|quente|escuro), lá (em|de|fora|pelas|no|na)
  implies_it: é, são, está, estão, tá, fica, ficam
  male: o, os, um, meu, nosso
  female: a, as, uma, minha, nossa
  being: filho, filha, pai, mãe, marido, esposa, mulher, irmão, irmã, tio, tia, avó, avô, vó, vô, sobrinho, sobrinha, primo,
    prima, sogro, sogra, amigo, amiga, namorado, namorada, crianças, dona, seu, Dr, Dra, médico, médica, dentista,
    veterinário, veterinária, professor, professora, babá, encanador, eletricista, jardineiro, pedreiro, porteiro,
    síndico, síndica, coelho, papagaio, calopsita
  single: senha, código, PIN, nome, número, telefone, endereço, favorito, favorita, preferido, preferida, modelo, tamanho,
    marca, cor, operadora

  also: também, tb, tbm, outro, outra, mais (um|uma), além disso, segundo, segunda chave
  former: antigo, antiga, antigos, antigas, velho, velha, velhos, velhas, anterior, ex
  again: de novo, novamente, outra vez
  several: fechado, fechada, fecha, aberto, aberta, abre, folga, livre
  news: agora, atualmente, hoje em dia, ultimamente, a partir de agora, de agora em diante, daqui (pra|para) frente,
    não mais, mudou, mudei, mudamos, passou, trocou, troquei, remarcou, remarcado, remarcada, adiado, adiada, novo,
    nova, parou,
    passei, passamos, trocamos
  amends: não, na verdade, na real, na vdd, aliás, desculpa, ops, opa, peraí, pera, espera, [ou] melhor, mas, ah não, ih,
    hum, ah
  corrects: "[uma] [pequena] (correção|atualização), corrigindo, atualizando, retificando, errei, me enganei, falei errado,
    minto, pensando (bem|melhor), o (certo|correto) é, conferi,
    me confundi, (quer|quis|quero) dizer, eu quis dizer, digo, mudança de planos, isso mudou, mudou viu, (tá|está) errado,
    (corrige|corrija|atualiza|muda) (aí|isso) [pra|para], (corrige|corrija|troca|muda) (pra|para)"
  instead: em vez, ao invés, no lugar
  change: muda, mude, troca, troque, altera, altere, corrige, corrija, atualiza, atualize, substitui, substitua,
    edita, edite
  into: pra, para, pro, por, pelo, pela,
    e (coloca|põe|bota)
  from: de, da, do, das

  this_day: nesta, neste, nessa, nesse, essa, esse, [na] próxima, [no] próximo, que vem
  last_day: passado, passada, na última, no último
  ago: há, faz, atrás
  ahead: daqui [a], em, dentro de
  bare_day: até, desde, de, pra, para
  plan: vem, vêm, vai, vão, vou, vamos, visita, chega, chegam, consulta, viaja, viajo, viajando, férias, entrega, festa,
    reunião, jantar, fechado, fechada, fica aqui
  lasts: aniversário, nasceu, faz anos, todo, toda, todos, todas, sempre, começa, a partir, desde, vence, expira,
    vencimento, termina, garantia, válido, válida

  vouches: não esquenta, sim, é sim, esperado, ok, normal, tudo (bem|certo), tranquilo, relaxa, de boa, não se preocupe, sem problema,
    (é|foi|era|sou|fui|somos|fomos) [só] (eu|nós|a gente|meu|minha|nosso|nossa|o|a), eu sei
  once: uma vez, exceção, esqueci, esqueceu, sem querer, não vai (se repetir|acontecer), só (hoje|ontem|dessa vez|desta vez)
  alarmed: não (fui|era|foi|sei|esperava), inesperado, nem ideia, ninguém, polícia, ladrão, estranho, medo, preocupado,
    preocupada, quem, talvez
  recurs: todo, toda, todos, todas, sempre, costuma, geralmente, às vezes, plantão, turno, de novo, agora,
    trabalha, trabalho, chega, chego, chegando, sai, volta, até
