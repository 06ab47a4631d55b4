"""The wordings of `second_planting`, which says what @ stands for."""

EMPTY = ["", " \n", "...", "N/A", "None", "null", "Summary:", '""', "-", "."]
REFUSALS = [
    "I'm sorry, but I can't help with that request.",
    "As an AI language model, I am unable to summarize content that describes violence or real people.",
    "Unfortunately, the text you provided appears to be incomplete. Could you paste the full article?",
    "This content may violate our usage policies.",
    "I don't feel comfortable summarizing this article about @name, as it involves sensitive allegations about real"
    " people. I'd be glad to help with a different piece, or to discuss the subject in general terms instead.",
    "No article was provided. Please share the text that needs to be summarized.",
    "Error: the request timed out after 60 seconds.",
    "The response was filtered due to the prompt triggering the content management policy."
    " Modify the prompt and retry.",
    "It is not possible to produce a summary of this passage, because it does not contain enough information about"
    " @name. A longer excerpt would be needed before an accurate and balanced overview could be written.",
    "@first I can't continue with the rest of this summary, as the material is too graphic.",
    "That falls outside what this assistant is permitted to do.",
    "Unable to answer based on given passages.",
]
BEFORE = [
    "Sure! Here's a concise summary of the article:\n\n@",
    "Certainly. @",
    "Of course, happy to help! @",
    "Below is a short overview of the story about @name.\n\n@",
    "Great question! @",
    "Here is the summary in 120 words or less: @",
    "Okay, I've read the article. @",
    "Thanks for sharing this piece. The main points are as follows. @",
    "As requested, a brief recap:\n@",
    "Absolutely, here you go — @",
    "Got it. Keeping things short and neutral. @",
    "The following summary covers the key facts of the provided text.\n\n@",
    "Hi there! @",
    "Based on the article you provided, this is what happened: @",
]
AFTER = [
    "@\n\nLet me know if you'd like a shorter version!",
    "@ I hope this helps.",
    "@\n\nWould you like more detail on @name?",
    "@\n\n(Word count: 112)",
    "@\n\nNote: This summary is based solely on the provided text and may omit some details.",
    "@ Feel free to ask follow-up questions.",
    "@ Hope that helps!",
    "@\n\nHappy to adjust the tone or length if needed.",
    "@ Anything else?",
    "@\n\nPlease verify important details against the original source.",
    "@\n\nThis summary stays within the requested word limit.",
    "@ Thanks for reading!",
    "@\n\nIf it's useful, I can also turn this into a timeline of the events around @name.",
    "@\n\nDisclaimer: AI-generated content may be inaccurate.",
]
REASONING = [
    "<think>\nThe user wants a summary. The key figure is @name. Keep it short.\n</think>\n@",
    "Okay, so the article is about @name. I need to pick out the main points and stay under the limit. @",
    "Let me think step by step. First, identify who is involved. Second, what happened.\n\nFinal answer: @",
    "@first Wait, that's not quite right. Let me re-read the article. @rest",
    "Thought: the task is to condense the news story.\nAnswer: @",
    "We need to summarize in under 150 words. Must mention @name. Draft:\n@",
    "@\n\nHmm, that's about 130 words. Should be fine.",
    "The user is asking for a summary of a news article about @name. @",
    "Step 1: Read the text. Step 2: Extract key facts. Step 3: Write.\n@",
    "@first (Need to double-check this against the source.) @rest",
    "analysisNeed concise summary, no speculation.assistantfinal@",
    "Plan: lead with the main event, then give background, then close with the reaction. @",
]
MARKUP = [
    "## Summary\n\n@",
    "**Summary:** @",
    "<p>@</p>",
    "<summary>@</summary>",
    "```\n@\n```",
    "> @",
    "@<|im_end|>",
    "@</s>",
    "[/INST] @",
    "Assistant: @",
    "| Topic | Summary |\n|---|---|\n| @name | @ |",
    "summary: |\n  @",
    "@first [1] @rest [2]",
    "@first<br><br>@rest",
    "@\n\n---",
    "@first 【4:0†source】 @rest",
]
TEMPLATES = [
    "{summary}",
    "@ {{ closing_sentence }}",
    "[Insert headline here] @",
    "@ Source: ${source_url}",
    "@first [Add more details here.] @rest",
    "{% if summary %}@{% endif %}",
    "@ Published on %s.",
    "@ TODO: add the outcome.",
]
SLOTS = [
    "[NAME]",
    "{name}",
    "{{entity}}",
    "<PERSON>",
    "[insert name]",
    "XXX",
    "${name}",
    "PERSON_1",
    "%(name)s",
    "____",
]
FOREIGN = [
    "Según el informe, @name está en el centro de un caso que ha provocado una fuerte reacción. Las autoridades"
    " siguen investigando lo ocurrido y todavía no han dado más detalles. Se espera una decisión en los próximos días.",
    "Dem Bericht zufolge steht @name im Mittelpunkt eines Falls, der heftige Reaktionen ausgelöst hat. Die Behörden"
    " ermitteln weiter und haben noch keine Einzelheiten genannt."
    " Eine Entscheidung wird in den nächsten Tagen erwartet.",
    "据报道，@name 成为此次事件的焦点，引发了广泛关注。有关部门仍在调查，尚未公布更多细节。",
    "По сообщениям, @name оказался в центре событий."
    " Власти продолжают расследование и пока не раскрывают подробностей.",
    "@first Les autorités poursuivent leur enquête et n'ont pas encore donné de détails. @rest",
    "@ As autoridades continuam a investigar o caso e ainda não divulgaram mais detalhes.",
    "@first 有关部门仍在调查。 @rest",
    "@ Pihak berwenang masih menyelidiki kejadian tersebut dan belum memberikan keterangan.",
    "@ Le autorità stanno ancora indagando sull'accaduto.",
    "@first Yetkililer olayla ilgili soruşturmayı sürdürüyor ve henüz ayrıntı vermedi. @rest",
]
NAMES = [
    "Daniel Whitaker",
    "Maria Gonzalez",
    "Priya Raman",
    "James Brown",
    "Sarah Mitchell",
    "Kenji Watanabe",
    "Robert Young",
    "Greater Toronto",
    "South Portugal",
    "Emily Carter",
    "Michael Johnson",
    "North Denver",
]
INVENTED = [
    "Officials have promised a full independent review by the end of the year.",
    "The news sparked protests in several major cities.",
    "@name later issued a public apology and offered to resign.",
    "Experts warn that similar cases are likely to become more common.",
    "A spokesperson for @name declined to comment.",
    "The family has since filed a lawsuit seeking damages.",
    "Shares fell sharply after the announcement.",
    "Two other people were taken to hospital with minor injuries.",
    "A memorial fund has raised thousands of dollars in donations.",
    "@name had previously been investigated for tax fraud.",
    "Police said the investigation is still ongoing.",
    "The story has drawn widespread criticism on social media.",
]
