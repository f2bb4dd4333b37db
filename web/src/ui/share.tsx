import { useForm } from "./context.ts";

/** An installed page has no address bar to copy from. */
export function ShareButton({ link }: { link: string }) {
  const { say } = useForm();

  async function share(): Promise<void> {
    const url = new URL(link, location.href).href;
    try {
      if (navigator.share) return await navigator.share({ title: document.title, url });
    } catch (error) {
      if ((error as Error).name === "AbortError") return; // the player thought better of it
    }
    try {
      await navigator.clipboard.writeText(url);
      say({ text: "The link to this battle is copied." });
    } catch {
      say({ text: `Copy this link: ${url}` });
    }
  }

  return (
    <button type="button" class="share" onClick={share}>
      Share
    </button>
  );
}
