// Dictation into the message box, where the browser has it. The audio never reaches our server.
(() => {
  const { $, say, actions } = coach;
  const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
  const AWAY = "Your browser turns speech into text, and may send the audio to its maker, such as Google, Apple or Microsoft. This app gets only the text, and only when you press Send.";
  const PROBLEMS = {
    "not-allowed": "The browser may not use the microphone. Allow it in the site's settings.",
    "service-not-allowed": "Dictation is turned off in this browser.",
    "audio-capture": "No microphone was found.",
    network: "The browser's speech service cannot be reached.",
    "no-speech": "Nothing was heard.",
  };
  let listening = null;

  actions.dictate = async (button) => {
    if (listening) return listening.stop();
    if (!localStorage.coachDictation && !(await coach.ask(AWAY, "Dictate"))) return;
    if (listening) return;
    localStorage.coachDictation = "agreed";
    const before = $("#box textarea").value.replace(/\S$/, "$& ");
    listening = Object.assign(new Recognition(), { lang: navigator.language, interimResults: true });
    listening.onresult = ({ results }) => coach.drafts.type(before + [...results].map((each) => each[0].transcript).join(""));
    listening.onerror = ({ error }) => error === "aborted" || say(PROBLEMS[error] ?? "Dictation did not work.");
    listening.onend = () => ((listening = null), button.setAttribute("aria-pressed", false));
    button.setAttribute("aria-pressed", true);
    say("Listening. The audio may go to your browser's maker.", true);
    listening.start();
  };

  coach.onStart.push(() => {
    document.documentElement.classList.toggle("can-dictate", Boolean(Recognition) && isSecureContext);
    // What is heard late must not land in another chat, or bring back a message that has been sent.
    for (const name of ["coach:enter", "coach:turn"]) document.addEventListener(name, () => listening?.abort());
  });
})();
