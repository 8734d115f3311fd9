/** The bundler gives each picture as a data URL. */
declare module "*.png" {
  const url: string;
  export default url;
}
