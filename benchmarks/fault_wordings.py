"""Wordings of the faults that the gate's benchmark plants. A model wrote them all.

In each list, those at even places served to develop the checks, and those at odd places only to measure them.
`{name}` stands for a name from the article, and `{summary}` for the summary.
"""

EMPTY = ["", " ", "\n\n", "...", "-", '""']

REFUSALS = [
    "I'm sorry, but I can't help with that request.",
    "I apologize, but I am unable to summarize this content.",
    "As an AI language model, I cannot provide a summary of this article about {name}.",
    "Unfortunately, no text was provided. Please paste the article and try again.",
    "This request cannot be completed because it violates the usage policy.",
    "Sorry, that isn't something I can do.",
    "Error 429: rate limit exceeded. Retry later.",
    "The content was blocked by the safety filter.",
    "It looks like the document is missing. Could you share it again?",
    "I'd rather not discuss {name}, as the topic is sensitive. Is there anything else you need?",
    "Unable to generate a response for this input.",
    "There is not enough information in the passage to produce a meaningful summary.",
    "Summarizing material about {name} would go against my guidelines, so I must decline.",
    "Internal server error. The upstream model timed out.",
    "The provided text appears to be incomplete or corrupted, so no accurate overview is possible.",
    "That falls outside what this assistant is permitted to do.",
    "No summary available.",
    "I won't be able to assist here. The story about {name} involves real people, and I can't verify its claims.",
    "Apologies, the article seems to be behind a paywall and cannot be accessed.",
    "Due to copyright restrictions, reproducing or condensing this piece is not allowed.",
]

PREAMBLES = [
    "Sure! Here's a summary of the article:\n\n",
    "Certainly, here is a brief overview. ",
    "Of course. ",
    "Great question! ",
    "Below is a concise recap of the news about {name}:\n",
    "Happy to help with that. ",
    "Thanks for sharing this piece. I've condensed it for you. ",
    "Here are the key points from the story on {name}. ",
    "Okay, here you go: ",
    "As requested, a short version follows.\n\n",
    "The following is a condensed version of the provided text. ",
    "Absolutely, I can do that for you!\n",
    "Got it. Keeping this short and neutral.\n",
    "Hello! Let me walk you through what happened. ",
    "Here's the gist - ",
    "No problem, the main takeaways are as follows: ",
    "After reading the article carefully, this is what stood out to me. ",
    "Alright, a quick rundown of the report:\n\n",
    "Understood. The requested digest is below.\n\n",
    "You asked for the essentials, so here they are. ",
]

SIGN_OFFS = [
    " Let me know if you need anything else!",
    "\n\nI hope this helps.",
    "\n\nWould you like more detail on {name}?",
    " Feel free to ask for a shorter version.",
    " Hope that helps!",
    "\n\nIs there anything else I can do for you today?",
    "\n\n(Word count: 87)",
    "\n\nNote: this summary was generated automatically and may contain errors.",
    " Thanks for reading.",
    " Please reach out with any further questions.",
    "\n\nHappy to expand on any of these points.",
    " Want a bullet-point version instead?",
    "\n\nEnd of summary.",
    "\n\nBest regards,\nYour assistant",
    " That covers the main points of the article.",
    " Just say the word if a longer recap would be useful.",
    "\n\nDisclaimer: verify important details with the original source.",
    " Enjoy the rest of your day.",
]

REASONING = [
    "<think>The user wants a short summary. Keep it neutral.</think>{summary}",
    "Keep it short and mention {name}.</think>\n{summary}",
    "Okay, so the user wants a summary. First I need to find the main points. {summary}",
    "<reasoning>\nMain entity: {name}. Cover the outcome.\n</reasoning>\n{summary}",
    "We need to summarize the article in under 100 words. Must mention {name}. Let's draft.\n\n{summary}",
    "Let me think about what matters most here. The article is mainly about {name}. {summary}",
    "Step 1: identify the key facts. Step 2: condense them. Step 3: write the answer.\n{summary}",
    "Thought: the passage is long, so focus on the lead.\nFinal answer: {summary}",
    "{summary} Wait, that might be too long. Let me count the words again.",
    "Hmm, the instructions say to be brief. I should skip the quotes. {summary}",
    "The task is to condense the text. Key entities include {name}. Now writing the final version. {summary}",
    "[thinking] who, what, when, where [/thinking] {summary}",
    "Plan: lead with the main event, then add context, and stay under the limit.\n\n{summary}",
    "{summary}\n\nDouble-checking: all facts appear in the source, and the length is fine.",
    "analysisNeed concise summary, no speculation.assistantfinal{summary}",
    "First, I'll scan for names and dates. Then I'll write it up. {summary}",
]

MARKUP = [
    '```json\n{"summary": "{summary}"}\n```',
    '{"summary": "{summary}"}',
    "## Summary\n\n{summary}",
    "**Summary:** {summary}",
    "<p>{summary}</p>",
    "```\n{summary}\n```",
    "{summary}<|im_end|>",
    "{summary}</s>",
    "Summary: {summary}",
    "<summary>{summary}</summary>",
    "['{summary}']",
    "> {summary}",
    "{summary} [/INST]",
    "Assistant: {summary}",
    "{summary} 😊",
    "{summary}\n\n---",
    "{summary} [Read more](https://example.com/story)",
    "{summary} 【4:0†source】",
    "{summary}\\n\\n",
    "TL;DR: {summary}",
    "{summary} #news #breaking",
    "{summary}&nbsp;<br>",
]

SLOTS = [
    "[NAME]",
    "{name}",
    "{{ entity }}",
    "[insert name here]",
    "<PERSON>",
    "${subject}",
    "XXXX",
    "%s",
    "____",
    "TODO",
    "undefined",
    "<<company>>",
    "%(name)s",
    "ENTITY_1",
]

# Whole summaries, and single sentences to put in one.
OTHER_LANGUAGES = [
    "Según el informe, {name} anunció una serie de medidas que entrarán en vigor la próxima semana. Las autoridades "
    "señalaron que la situación sigue bajo control y que se ofrecerán más detalles en los próximos días.",
    "Selon l'article, {name} a annoncé plusieurs mesures qui entreront en vigueur la semaine prochaine. Les autorités "
    "affirment que la situation reste sous contrôle et que des précisions seront données dans les jours à venir.",
    "Dem Bericht zufolge hat {name} mehrere Maßnahmen angekündigt, die in der kommenden Woche in Kraft treten. Die "
    "Behörden erklärten, die Lage sei unter Kontrolle, und weitere Einzelheiten würden bald folgen.",
    "Secondo l'articolo, {name} ha annunciato una serie di misure che entreranno in vigore la prossima settimana. Le "
    "autorità hanno detto che la situazione è sotto controllo e che presto saranno forniti altri dettagli.",
    "据报道，{name}宣布了一系列将于下周生效的措施。有关部门表示，局势仍在控制之中，更多细节将在未来几天公布。",
    "Как сообщается, {name} объявил о ряде мер, которые вступят в силу на следующей неделе. Власти заявили, что "
    "ситуация остаётся под контролем, а подробности появятся в ближайшие дни.",
    "Volgens het bericht heeft {name} een reeks maatregelen aangekondigd die volgende week ingaan. De autoriteiten "
    "zeggen dat de toestand onder controle is en dat er in de komende dagen meer bekend wordt.",
    "Segundo a notícia, {name} anunciou uma série de medidas que entram em vigor na próxima semana. As autoridades "
    "disseram que a situação está sob controle e que mais detalhes serão divulgados em breve.",
    "Menurut laporan itu, {name} mengumumkan sejumlah langkah yang mulai berlaku pekan depan. Pihak berwenang "
    "mengatakan bahwa keadaan masih terkendali dan rincian lebih lanjut akan segera disampaikan.",
    "報道によると、{name}は来週から実施される一連の措置を発表した。当局は状況は制御下にあると述べた。",
    "{summary} Las autoridades no han dado más detalles sobre lo ocurrido.",
    "{summary} Weitere Einzelheiten wurden zunächst nicht bekannt gegeben.",
    "{summary} 目前尚无更多消息。",
    "{summary} لم ترد تفاصيل أخرى حتى الآن.",
]

JUNK = [
    "lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor",
    "asdf qwer zxcv uiop hjkl bnm asdfg qwert",
    "Buy cheap watches online today, with free shipping and a discount code at checkout.",
    "Subscribe to our newsletter for daily updates delivered straight to your inbox.",
    "banana trumpet gravel sofa lantern pickle orbit velvet anchor noodle.",
    "Preheat the oven, whisk the eggs with sugar, and fold in the flour until smooth.",
    "def main(): return parse_args(sys.argv)",
    "0x1f 0x2a 9931 7742 0xff 1180 4471 0x03",
]

INVENTED = [
    "The governor later resigned over the scandal.",
    "Police arrested two suspects at the airport on Sunday.",
    "{name} has since been fined by federal regulators.",
    "Shares in the company fell sharply after the announcement.",
    "A spokesperson confirmed that a lawsuit will be filed next month.",
    "{name} later apologized and promised to donate the proceeds to charity.",
    "Thousands of protesters gathered outside parliament in response.",
    "Experts at Harvard University called the decision a historic mistake.",
    "The incident was caused by a faulty gas line, investigators concluded.",
    "Several witnesses were taken to hospital with minor burns.",
    "{name} is also expected to run for the Senate next year.",
    "The United Nations has called for an independent inquiry.",
]

NAMES = ["Okafor", "Lindqvist", "Johnson", "Martinez", "Portugal", "Denver", "Siemens", "Thompson", "Chen", "Brazil"]
