# The English file explains the format.
decimal_mark: ","
clock: 24
is_ending: ""
numbers_as_in: pt

values:
  numbers: {1000: mil}
  counts: {1: mais uma, 3: "uns, umas, alguns"}
  lengths: {30: "meia hora, meia horinha", 90: "uma hora e meia, hora e meia", 15: um quarto de hora, 60: uma horinha}
  before_the_hour: {-15: quinze para as, -10: dez para as}
  after_the_hour: {30: e meia, 15: e quinze}
  fractions: {0.5: "e meia, e meio"}
  weekdays: {0: "(segunda|segundas) [feira|feiras]", 1: "(terça|terças) [feira|feiras]", 2: "(quarta|quartas) [feira|feiras]",
    3: "(quinta|quintas) [feira|feiras]", 4: "(sexta|sextas) [feira|feiras]", 5: "sábado, sábados", 6: "domingo, domingos"}
  months: {1: janeiro, 2: fevereiro, 3: março, 4: abril, 5: maio, 6: junho, 7: julho, 8: agosto, 9: setembro, 10: outubro,
    11: novembro, 12: dezembro}

senses:
  # Grammar
  word: quarto, alarme, vazamento, fumaça, movimento, água, máquina de lavar, sala de estar, status, estado
  filler: aí, lá, aqui, já, bem, muito, tão, super, bastante, mesmo, realmente, totalmente, completamente, extremamente,
    sempre, também, então, né, tá bom, viu, hein, tipo, assim, logo, na hora, imediatamente, rapidinho, por, com, em,
    mais ou menos, cerca de, uns, umas, em torno (de|dos), por volta (de|dos), aproximadamente, perto de, seguidos,
    seguidas, direto, sem parar, a partir de agora, de agora em diante, daqui (pra|para) frente, (pra|para) mim,
    (pra|para) gente, tem, tiver, tenha, ter, há, houver, tenho, temos, vai, vou, vamos, ir, deve, valor, valores,
    nível, faixa, coisa, coisas, negócio, chato, chata, chatos, droga, bendito, cara, mano, gente do céu, por acaso,
    sem querer, de repente, por enquanto, um pouco, pouco, ok, que, mais, no celular, toda hora, o tempo todo, dentro,
    quase, como, lhe, te, agorinha, inteira, inteiro, demais, ficando, gentileza, por aqui, por lá, afinal, enfim,
    sequer, meio, ali, agora mesmo, qualquer hora, residência, demais da conta, pra caramba, de verdade, mesmo assim,
    porventura, acaso, eventualmente, lá pra, tb, tbm, mt, mto, bem mais, tá ok, tá bem, ok então, pois é, certo então,
    sim senhor, kkk, kkkk, rs, mó, tipo assim, leitura, leituras, medição
  opener: oi, olá, ei, opa, e aí, ok, ah, ai, aff, eita, nossa senhora, aliás, permear, bom dia, boa (tarde|noite),
    olha, escuta, então, bom, pô, poxa, putz, ops, desculpa, peraí, pera, espera, beleza, blz, tá bom, certo, viu,
    vem cá, seguinte, ah é, ué, oxe, oxente, uai, bah, tchê, vixe, amigo, querido, véi, eba, rapaz, caramba, afe, ih,
    relaxa, antes que eu [me] esqueça
  please: por favor, por gentileza, pfv, pf, pfvr, porfa, faz [um] favor [de], faça o favor [de],
    se (puder|possível|der), fazendo favor, tenha a bondade de, por obséquio, faz o favor [de], pelo amor de Deus, plis
  thanks: obrigado, obrigada, valeu, vlw, brigado, brigada, obg, muito (obrigado|obrigada), grato, grata
  article: o, a, os, as, meu, minha, meus, minhas, nosso, nossa, nossos, nossas, seu, sua, suas, seus, esse, essa,
    esses, essas, este, aquele, aquela, desse, dessa, desses, daquela, daquele
  some: um, uma
  any: qualquer, algum, alguma, alguns, algumas, algo, (alguma|qualquer) coisa, (algum dos|alguma das),
    tem (algum|alguma|algo|alguma coisa), qq, qlq, qlqr, qquer, [qualquer] (um dos|uma das)
  every: todo, toda, todas as, todos os, cada, segundas, terças, quartas, quintas, sextas, sábados, domingos,
    fins de semana, semanalmente, toda semana
  all: tudo, todos, todas, ambos, ambas, os dois, as duas, todos eles, todas elas, td, tdo
  pronoun: isso, isto, ele, ela, disso, nisso, dele, dela, nele, nela, eles, elas, aquilo, essa, esse
  that: que, de que, q
  to: de, pra, para
  about: sobre, de, do, da, dos, das, a respeito, com, pro, pra, para, pros, pras, ao, quanto a, em relação
  in_place: de, do, da, dos, das, no, na, nos, nas, em
  place: atrás, embaixo, debaixo, cima, lado, perto
  not: não, n, nunca, nem, nada, nenhum, nenhuma, sem mais, não [se] (esqueça|esquece), não mais
  and: e
  or: ou
  but: mas, porém
  if: se
  when: quando, qdo, qnd, caso, sempre que, assim que, toda vez que, logo que, (na|a) hora que, cada vez que,
    todas as vezes que, (da|na) próxima vez que
  once: (da|na) próxima vez que
  whether: se por acaso
  while: enquanto, sem, desde que
  only: só, apenas, somente
  unless: a (menos|não ser) que, exceto [se|quando], mas não, tirando, salvo,
    menos (no|na|nos|nas|aos|ao|à|a|o|de noite|de dia)
  so: então, por isso, daí
  then: (nesse|neste) (horário|período|intervalo), (nessas|nestas) horas
  because: pois, (pra|para) eu, senão, (q|que) eu (vou|preciso|quero|tô|estou)
  is: é, são, está, estão, tá, tão, estiver, estiverem, esteja, estar, estou, tô, estamos, tamo, fica, ficam, ser,
    marca, marcar, marcando, estaremos, estarei, ficaremos, estivermos, tiver, variar, varia, oscilar, oscila, ficando,
    anda
  is_a: é [só|apenas] (um|uma)
  was: foi, foram, estava, estavam, tava, era, teve, houve, esteve, ficou, tinha, estive, estávamos
  gets: for, forem, seja, ficar, ficarem, fique, subir, sobe, suba, cair, cai, caia, descer, baixar, baixe, der,
    detectar, acusar, indicar, consumir, gastar, puxar, usar, consumindo, gastando, puxando, entrar em, apresentar,
    registrar, mudar (para|pra), sendo, detecte, acuse, indique
  did: abriu, abriram, fechou, chegou, saiu, subiu, caiu, ligou, tocou, rodou, gastou, consumiu, fez, parasse,
    quebrasse, abrisse, bateu, atingiu, disparou, funcionou, desceu, recebi, recebo, mandou, enviou
  left: continuar, continua, permanecer, ainda, deixar, deixei, deixou, deixarem, deixada, deixado, esquecer, esqueci,
    esquecerem, esquecida, esquecido, ficar, ficarem, fique, ficou, deixamos, permaneça, permanece, continue, seguir,
    deixem
  again: de novo, novamente, outra vez, dnv
  anymore: mais, não mais, sem mais
  now: agora, no momento, neste momento, atualmente, nesse momento, agr
  i: eu, estou, tô, vou, estarei, voltei, cheguei
  mine: meu, minha, meus, minhas, o que eu [te] (disse|falei|contei|anotei), que eu [te] (disse|falei), eu [já] te pedi (pra|para) (lembrar|anotar|guardar)
  me: me, mim, comigo, me (lembra|lembre|lembrar), (lembra|lembre) me
  we: nós, a gente, estamos, tamo, vamos, estaremos, ficaremos, estivermos, voltamos, chegamos, temos, teremos,
    viajamos, estávamos, chegamos em casa
  us: nos, a gente, (pra|para) gente, nos (lembra|lembre), (a|para|pra) todos, todos
  everyone: todo mundo, todos, a família [toda]
  you: você, vc, cê, tu, o senhor, te
  someone: alguém, gente
  nobody: ninguém, casa vazia, [a] casa (está|estiver|tá|fica|ficar|vai ficar|ficará) vazia
  hedge: talvez, será, quem sabe, pode ser que, acho que, provavelmente, não sei se, o que (acontece|aconteceria) se,
    e se, imagina, disse, falou, falei, pedi, diz que, pensando em, brincadeira, devo, como (eu faço|faço), tomara,
    antigamente, alega, afirma, jura que
  operate: liga, ligue, desliga, desligue, acende, acenda, coloca, coloque, põe, bota, ajusta, ajuste, toca, toque,
    ativa, ative, ativar, desativa, desative, desativar, cria, crie, criar, marque, trata, trate, considera, considere,
    define, defina, aumenta, aumente, faz, faça, deixa, deixe, agenda, configura, torna, torne
  could_you: dá (pra|para), tem como, será que (você|vc) (pode|poderia|consegue), será que dá (pra|para), (tu|cê) pode,
    [você|vc] (pode|poderia|podia|consegue)
  would_you: você vai
  would: avisaria, diria, perceberia, notaria, alertaria, saberia
  asks: será, tem (algum|alguma|algo|alguma coisa), que, (você|vc) (sabe|lembra), teve, houve, aconteceu, rolou
  what: o que, oq, o que que, qual, quais, que que, o quê
  where: onde, cadê, aonde
  who: quem, com quem
  what_time: quando, que (horas|hora|dia), a que horas, desde quando, q (horas|hora|dia), (faz|há) quanto tempo [que]
  how: como, quanto, quantos, quantas, quanta, quão, quantos graus
  why: por que, porque, pq, por qual motivo, qual o motivo, como assim, explica, explique, qual (a razão|foi o motivo),
    a troco de quê, o que (causou|motivou) isso
  "yes": sim, s, claro, pode, isso, isso mesmo, exato, ok, quero, pode ser, aham, uhum, com certeza, beleza, tá, certo
  "no": não, nenhum, nenhuma, deixa, cancelar, nenhum dos dois, nenhuma das duas, negativo
  nod: ok, certo, beleza, blz, tá, tá bom, tá bem, show, joia
  number_mark: número

  # Requests
  tell: diga, diz, dizer, fale, fala, falar, falando, conte, conta, contar, contou, falou, disse,
    (quero|queria|preciso|gostaria de) saber, encher [o saco], enche [o saco], encha [o saco], perturbar, perturba,
    perturbe, incomodar, incomoda, incomode, amolar, mencionar, pergunta, saber
  warn: avise, avisa, avisar, avisando, avisou, avisado, avisada, alerte, me alerta, alertar, alertou, notifique,
    notifica, notificar, notificou, notificado, notificada, informe, informa, informar, informado, informada,
    (dá|dê|dar) um (toque|alô|grito|sinal), me chama, me chame, sinaliza, comunique, grita, apita,
    (dá|dê|dar|manda|mande) um (salve|oi|berro|aviso|recado|zap), (ficar|fico) sabendo, me liga, me cutuca, me cobra,
    me cobre, sinalize, comunica, comunicar, comunicado, comunicada, alertado, alertada, me (deixa|deixe) saber,
    me (mantenha|mantém) informado
  wake: acorde, acorda, acordar
  remind: (me|nos) (lembra|lembre|lembrar|relembra), (lembra|lembre) me, (lembra|lembre) a gente,
    não me (deixa|deixe) esquecer
  alerts: aviso, avisos, alerta, alertas, notificação, notificações, mensagem, mensagens, msg, alarme, zap, recado
  want: quero, queria, gostaria, preciso, precisa, manda, mande, mandar, mandando, envia, envie, enviar, receber, dá,
    dê, dar, novo, nova, necessidade, necessário, desejo, queremos, precisamos, tô afim,
    (quero|queria|preciso|gostaria de) saber, me (passa|passe)
  watch: vigiar, vigia, vigie, monitorar, monitora, monitore, observar, observa, observe, acompanhar, acompanha,
    acompanhe, (fica|fique|ficar) de olho, monitoramento
  urgently: urgente, com urgência
  quietly: sem som, no resumo
  saying: dizendo, com (a mensagem|o texto)
  stop: (pare|para|parar) (de|com), pare, parar, chega, desativa, desative, desativar, encerre, encerra, encerrar,
    (deixa|deixe) de, suspende, suspenda, pausa, corta, (sai|sair|saia) do
  start: (volte|volta|voltar) a, começa, comece, reativa, reative, ativa, ative
  less: menos, tanto, tantos, tantas, cansei, basta, diminui, diminua, reduz, (cansado|cansada) de
  quiet: (deixa|deixe) em paz, (fica|fique) quieto, tanto faz, (deixa|deixe) quieto, nem aí, me poupe, dane se,
    (tô|estou) nem aí, pouco me importa, cala a boca, que se dane, larga mão, dá um tempo, não (tô|estou) nem aí
  ignore: ignore, ignora, ignorar, desconsidera, desconsidere, ignorando
  mute: silencia, silencie, silenciar, muta, mutar, mudo
  unmute: dessilencia, desmuta, desmutar
  cares: ligo, interessa, interessam, me importo, ouvir, ouvir falar, (se preocupa|se preocupe|se preocupar)
  remove: remova, remove, remover, apague, apaga, apagar, exclua, exclui, excluir, cancele, cancela, cancelar, deleta,
    delete, deletar, tira, tire, tirar, elimina, elimine, retira, retire, joga fora, some com, limpa, descarta,
    descarte, arranca, mata, retirar, eliminar, descartar, limpar
  rules: regra, regras, automação
  reminders: lembrete, lembretes
  important: importante, importantes, crítico, crítica, essencial, fundamental, prioridade, prioridade (alta|máxima),
    (alta|máxima) prioridade, prioriza, priorize, priorizar, prioritário, prioritária,
    (presta|preste|prestar) [mais|muita|bastante] atenção, atenção [especial|redobrada],
    (fica|fique) (mais|bem) de olho, (fica|fique) de olho, importantíssimo, (fica|fique) [mais] atento,
    o mais importante, vital, crucial, de suma importância, (dá|dê|dar) [mais] (importância|atenção), olho vivo
  unimportant: (baixa|pouca) prioridade, prioridade baixa, sem importância, nem aí, não tem importância
  matters: importa, importam, conta, contam
  normal: normal, normais, comum, esperado, habitual, de propósito, padrão, (é|são) assim [mesmo], intencional,
    sempre assim
  usually: normalmente, geralmente, costuma, costumam, em geral, de costume
  fine: ok, tudo (bem|certo), tranquilo, sem problema, aceitável, de boa, não tem problema
  odd: incomum, estranho, anormal, alto, baixo demais, diferente, esquisito, alta
  guests: visita, visitas, hóspede, hóspedes, convidados, convidado, visitantes
  hosting: hospedados, hospedada, hospedado, hospedadas, hospedando, (aqui|lá) em casa, com a gente, conosco,
    (nos|me) visitando, visitando, de visita, (ficar|ficam|fica|ficando|dormir|passar) aqui,
    passando (uns dias|a semana|o fim de semana|uma temporada), passar uns dias, dormindo aqui, morando aqui
  gone: (foram|foi) embora, saíram, se foram, partiram, saiu, saímos, se mandaram, vazaram, foram,
    voltaram (pra|para) casa, embora
  trip: viajar, viajando, viagem, férias, viajamos, viajo, viajei, fora da cidade, na estrada, na praia, no sítio,
    no exterior, indo (para|pra|pro) [o|a] (sítio|praia|serra|interior|exterior)
  back: voltamos, voltei, de volta, voltou, chegamos, cheguei, retornamos, volto, volta, (chegamos|cheguei) em casa
  mode: modo
  remember: (lembre|lembra|lembrar) [se] [aí], (anote|anota|anotar) [aí], (guarde|guarda|guardar) [aí], memorize,
    memoriza, não [se] (esqueça|esquece), (grava|grave) [aí], (registra|registre) [aí], (salva|salve) aí, toma nota,
    tome nota, (deixa|deixe) anotado, (pra|para) [você] lembrar, essa informação,
    (salva|salve|grava|guarda|anota|registra) (isso|essa), (deixa|deixe) (registrado|anotado)
  heed: não [se] (esqueça|esquece), lembra, lembre, guarda, guarde, salva, grava
  for_the_record: para sua informação, fica sabendo, fique sabendo, saiba, [só] (pra|para) (você|vc) saber,
    [só] (pra|para) constar, [só] (pra|para) registro, [só] (pra|para) deixar registrado
  forget: esqueça, esquece, esquecer
  needless: não precisa [mais] (lembrar|guardar)
  fact: anotação, anotações, nota, informação, memória, o que [eu] [te] (disse|falei|contei|anotei),
    o que (você|vc) (sabe|anotou|guardou), aquilo, (aquela|a) história, (aquele|o) negócio, da [sua] memória,
    que eu [te] (disse|falei), fato, fatos, notas, informações, memórias, eu [já] te pedi (pra|para) (lembrar|anotar|guardar)
  privately: privado, particular, segredo, em (particular|privado|segredo), só (para|pra) mim,
    mantenha isso (privado|em segredo|em particular), não (conte|conta) [isso] (a|para|pra) ninguém,
    isso é (privado|segredo), [fica] entre nós, privada, privados, privadas, particulares, segredos
  publicly: compartilhar, compartilhe, compartilha, (para|pra|com) (todos|todo mundo), com a casa [toda],
    (todo mundo pode|todos podem) saber, não é segredo, público, pública
  correction: correção, corrigindo, corrige, corrija, errei, me enganei, falei errado, atualiza, atualizando,
    atualização, quer dizer, retificando, mudança
  actually: na verdade, na real, na vdd
  changed: mudou [para|pra], passou (para|pra), trocou [para|pra], passou a ser
  instead: em vez, ao invés, no lugar
  undo: desfazer, desfaça, desfaz, volta atrás, reverte, reverta, anula, anule, retiro o que [eu] disse
  never_mind: deixa (pra|para) lá, mudei de ideia, foi engano, melhor não, foi sem querer, pensando bem, me arrependi
  scratch: (esqueça|esquece) o que [eu] acabei de (dizer|falar)
  irrelevant: irrelevante, não é (relevante|útil), de novo não, não de novo
  useful: útil
  take: (deixa|deixe|deixar) comigo, comigo, cuido, cuidar, cuidando, resolvo, resolver, resolvendo, assumo, ciente,
    (estou|tô) nisso, pode deixar, dou um jeito, deixa que eu (cuido|resolvo), tô em cima, (estou|tô) tratando,
    trato disso, vou tratar, providenciar, vou providenciar
  casual_take: entendi, entendido, (estou|tô) (indo|a caminho|vendo|sabendo), a caminho,
    vou [lá] (ver|olhar|verificar|conferir|checar), vejo, já (vi|sei|vou), vi, anotado, recebido, vou dar uma olhada,
    verificando, indo, já vou (ver|olhar|lá|verificar|conferir), vou lá, (tô|estou) (olhando|a par),
    deixa que eu (vejo|olho|vou), (tô|estou) indo (ver|lá|olhar), indo ver
  snooze: adiar, adie, adia, soneca
  later: mais tarde, depois, agora não, daqui a pouco

  # Questions
  show: mostra, mostre, mostrar, lista, liste, listar, verifica, verifique, confere, vê, veja
  help: ajuda, o que [que] (você|vc) (faz|sabe fazer|pode fazer|consegue fazer), como (você|vc) funciona, como funciona,
    quem é você, comandos, funções, o que [eu] posso (pedir|falar|dizer|perguntar|te pedir),
    como (você|vc) pode [me] ajudar, (pra|para) que (você|vc) serve, como [eu] (uso|te uso),
    o que (dá|da) (pra|para) (fazer|pedir), o que mais (você|vc) faz, que tipo de coisa, como usar,
    (pode|consegue) me ajudar, me ajuda, (você|vc) pode me ajudar, suas habilidades, o que (você|vc) entende, ajudar,
    oq [que] (você|vc) (faz|sabe fazer|pode fazer), o que [que] [eu] posso te (pedir|perguntar),
    que tipo de coisa eu posso [te] (pedir|perguntar)
  status: status, situação, resumo, relatório, como (está|tá|estão|tão|anda|vai|andam), panorama, estado, por aí, o apê,
    o apartamento, as coisas, [a|na] casa, daqui, aqui (em|de) casa, (nessa|nesta) casa
  well: bem, certo, em ordem, tudo (bem|certo), tranquilo, certinho, nos conformes, sob controle, em paz, beleza, suave,
    de boa, sussa
  wrong: errado, errada, problema, problemas, (preciso|deva|devo|precise) saber, preocupar
  happened: aconteceu, acontecendo, rolou, perdi, novidade, novidades, ocorreu, se passou, ocorrência, ocorrências,
    eventos, de novo por aqui, resumo do dia, o que teve
  knows: sabe, (você|vc) (sabe|lembra), lembra, guardou, anotou, memorizou, anotado, guardado
  watching: vigiando, monitorando, observando, acompanhando, de olho
  lowest: mínima, mínimo, menor, mais (baixa|baixo|frio|fria|gelado), quão (frio|fria|gelado), esfriou
  highest: máxima, máximo, maior, pico, mais (alta|alto|quente), quão quente, esquentou
  mean: média, em média
  how_often: quantas vezes
  how_long: quanto tempo, (faz|há) quanto tempo [que]
  how_much: quanto, quanta, total
  light_verb: fica, ficam, chama, se chama, guardei, coloquei, passa, vence, vem, mora, encontro

  # What a thing does or is
  triggered: disparar, dispara, dispare, disparou, disparado, acionar, acionado, acionada, apitar, soar, tocar, fumaça
  unlocked: destrancado, destrancada, destrancar, destranque, destrancarem, destravado, destravada, destravar,
    destranca, destrancadas, destrancados
  locked: trancado, trancada, trancar, tranque, trancarem, travado, travada, travar, trancadas, trancados
  open: aberto, aberta, abertos, abertas, abrir, abrirem, abre, abra, abriu, abriram, abrisse, abrindo, escancarada,
    escancarado, sem fechar
  closed: fechado, fechada, fechados, fechadas, fechar, fecharem, fecha, feche, fechou
  disarmed: desarmado, desarmada, desarmar, desarmarem, desarme, desativado, desativarem
  armed: armado, armada, armar, armarem, ativado
  finished: terminar, termina, termine, terminou, acabar, acaba, acabe, acabou, acabaram, finalizar, concluir, pronto,
    pronta, (terminar|acabar) (o ciclo|de lavar|de secar|de bater)
  "on": ligado, ligada, ligados, ligadas, ligar, liga, ligue, ligou, ligarem, aceso, acesa, acesas, acender,
    funcionando, começar, iniciar, rodando, rodou, funcionou, ativo, ativado, em uso, acesos
  "off": desligado, desligada, desligar, desliga, desligue, desligarem, apagado, apagada, apagar, parar, parasse,
    parado, parada, desativado, desligadas, desligados, apagadas
  stuck: travar, travado, trave, travou, preso, presa, emperrar, enroscar, enroscado, empacar, encalhar, erro, defeito,
    falha, falhar, (der|tiver|com) [algum] problema, quebrar, quebrasse, engasgar, pau, prender, atolar, emperrado,
    entalar, entalado, ficar agarrado, agarrar, enganchar
  home: em casa, (aqui|lá) em casa, chegar, chega, chegue, chegou, voltar, (pra|para) casa,
    (chegar|chega|chegue|chegou|chegamos|cheguei) em casa
  away: fora, fora de casa, sair, sai, saia, saiu, (sair|saiu|saí) de casa, ausente, ausentes, na rua, saímos, saí
  moving: movimento, se (mexer|mover), movimentação
  pressed: tocar, toca, toque, tocou, tocarem, apertar, apertado, pressionado
  wet: molhado, molhar, vazamento, vazar, vazando, alagar, (detectar|acusar) (água|vazamento)
  offline: offline, indisponível, fora do ar, desconectar, desconectado, (parar|parasse) de (funcionar|responder),
    sem (sinal|conexão)
  online: online, disponível, reconectar
  docked: na base, (voltar|retornar) (pra|para a|à) base
  heating: aquecendo, começar a (aquecer|esquentar)
  paused: pausado, pausar
  low: fraca, fracas, fraco, baixa, baixas, acabando, descarregada, descarregadas, descarregando, trocar, trocadas,
    trocada, troca, arriada, morrendo
  full: cheia, cheio, carregada, carregado

  # Kinds of thing
  doors: porta, portas
  windows: janela, janelas
  locks: fechadura, fechaduras, tranca
  batteries: bateria, baterias, pilha, pilhas
  lights: luz, luzes, lâmpada, lâmpadas
  leaks: vazamento, vazamentos, (sensor|sensores) de (vazamento|água)
  smoke: fumaça, (sensor|sensores|detector|detectores|alarme) de (fumaça|incêndio)
  motion: movimento, (sensor|sensores) de (movimento|presença)
  rooms: cômodo, cômodos, ambiente
  several: portas, janelas, fechaduras, baterias, pilhas, luzes, lâmpadas, vazamentos, cômodos,
    (sensores|detectores) de (vazamento|água|fumaça|incêndio|movimento|presença)
  plug: tomada, plugue, relé

  # Comparing
  above: acima, (mais|maior) (de|que|do que), (passar|passa|passe|passou|passando) (de|dos|do), ultrapassar, ultrapasse,
    ultrapassa, exceder, superar, além, superior, pelo menos, no mínimo, subir, sobe, suba,
    mais (quente|alta|alto|úmido) [do] que, esquentar, (muito|demais) (quente|alta|úmido), quente demais, estourar,
    maior, subiu, >
  below: abaixo, (menos|menor) (de|que|do que), inferior, cair, cai, caia, descer, baixar, baixe,
    mais (frio|fria|baixa|baixo|gelado) [do] que, esfriar, muito (frio|fria|seco), frio demais, menor, caiu, desceu, <
  towards: para, pra, a, até, de, dos
  reaches: (chegar|chegue|chega) (a|em|aos|nos), atingir, atinja, bater, bata, alcançar
  outside: (fora|sair) da faixa
  or_more: ou (mais|acima), (pra|para) cima
  or_less: ou (menos|abaixo), (pra|para) baixo
  warmth: mais (quente|frio|fria|gelado) [do] [que], esquentar, esfriar, esquentou, esfriou, muito (quente|frio|fria),
    (quente|frio) demais, quão (quente|frio|fria|gelado), quantos graus
  damp: mais úmido [do] que, muito (úmido|seco)
  up: acordado, acordada, acordar, levantar, levantado, de pé, acordou, levantou

  # Numbers
  minus: menos
  point: vírgula
  below_zero: negativos, negativo, abaixo de zero
  degrees: °, º, grau, graus
  celsius: C, ° C, º C, graus Celsius
  fahrenheit: F, ° F, º F, graus Fahrenheit
  watts: W, watt, watts
  kilowatts: kW, quilowatt, quilowatts, kilowatt, kilowatts
  percent: por cento, porcento, %
  unit: lux, litros, volts, amperes, decibéis

  # Time
  seconds: s, seg, segundo, segundos
  minutes: min, mins, minuto, minutos, minutinhos
  hours: h, hs, hr, hrs, hora, horas, horinhas
  days: dia, dias, noites
  weeks: semana, semanas
  months: mês, meses
  oclock: h, hs, hr, hrs, hora, horas
  am: da manhã, da madrugada
  pm: da tarde
  midnight: meia-noite
  noon: meio-dia
  date_mark: dia, o dia, de, º
  after: depois [das|da|de|do], após, a partir (das|da|de|do)
  before: antes
  between: entre
  from: de, das, da, a partir (das|da|de|do)
  until: até
  through: a, às, ao
  at: às, à, ao, (pras|para as), por volta das, lá pelas
  for: por, durante, há, depois de, após
  in: em, daqui [a], dentro de
  since: desde
  next: próximo, próxima, próximos, próximas, pelos próximos, pelas próximas, que vem
  last: último, última, últimos, últimas, (pela|a) última vez, última vez, por último, passado, passada
  on_day: no, na, nesta, neste, nessa, nesse, todo
  today: hoje, hj, (esta|essa) (noite|manhã|tarde), mais cedo, [o] (resto|fim) do dia
  tomorrow: amanhã
  day_after_tomorrow: depois de amanhã
  yesterday: ontem
  day_before_yesterday: anteontem
  weekend: (fim|final|fins|finais) de semana, fds
  workdays: dias úteis, dia útil, (dia|dias) de semana, durante a semana
  daily: todo dia, todos os dias, diariamente
  monthly: todo mês, mensalmente, de cada mês
  this_week: (esta|essa|nesta|nessa) semana, a semana (toda|inteira), [o] resto da semana
  last_week: semana passada
  next_week: (semana|mês|ano) que vem, próxima semana, próximo mês
  this_month: (este|esse|neste|nesse) mês, [o] (fim|final) do mês
  last_month: mês passado
  last_night: ontem à noite, noite passada, (esta|essa) madrugada
  morning: manhã, cedo, manhãs, (esta|essa) manhã
  afternoon: tarde, (esta|essa) tarde
  night: noite, noites, madrugada, (esta|essa) noite, meio da noite,
    enquanto (dormimos|eu durmo|a gente dorme|eu dormia)
  daytime: (de|durante o) dia
